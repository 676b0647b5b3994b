package dev.paddock.model.prompt;

import java.util.function.IntPredicate;

/** Where to cut a text. Cuts are found by bisection, because each look may be a call to a server. */
final class Cuts {
    private Cuts() {}

    /** A count up to {@code max} that was seen to fit while the next did not; zero if none was. */
    static int largest(int max, IntPredicate fits) {
        int low = 0;
        int high = max;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (fits.test(middle)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    static String head(String text, int codePoints) {
        return text.substring(0, text.offsetByCodePoints(0, codePoints));
    }

    static String tail(String text, int codePoints) {
        return text.substring(text.offsetByCodePoints(text.length(), -codePoints));
    }
}
