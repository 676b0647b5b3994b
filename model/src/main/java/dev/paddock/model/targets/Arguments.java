package dev.paddock.model.targets;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Splits a line into words at spaces outside quotes. Nothing is expanded, and no shell ever sees the result. */
final class Arguments {
    private Arguments() {}

    /** Empty if a quote is left open. */
    static Optional<List<String>> split(String line) {
        var words = new ArrayList<String>();
        var word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        for (int i = 0; i <= line.length(); i++) {
            char c = i < line.length() ? line.charAt(i) : ' ';
            if (quote == 0 && Character.isWhitespace(c)) {
                if (inWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                inWord = false;
                continue;
            }
            inWord = true;
            if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '\'' || c == '"')) {
                quote = c;
            } else {
                word.append(c);
            }
        }
        return quote == 0 ? Optional.of(words) : Optional.empty();
    }
}
