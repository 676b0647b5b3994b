package dev.paddock.model.logs;

import com.google.re2j.PatternSyntaxException;
import dev.paddock.model.problem.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds text in any letter case. Regular expressions are RE2's, whose time grows only with the length of the line. */
final class TextSearch {
    private static final int MAX_LENGTH = 1000;

    /** RE2 writes each counted repetition out, and nested ones multiply. */
    private static final int MAX_REPEATS = 1000;

    private static final Pattern REPEAT = Pattern.compile("(\\)?)\\{(?:\\d*,)?(\\d{1,9}),?}");

    /** One piece of a pattern: an escape, a class, a counted repetition, or a character. */
    private static final Pattern PIECE = Pattern.compile("(?s)\\\\.|\\[\\^?]?(?:\\\\.|[^]])*]|\\{[\\d,]+}|.");

    /** With these, no run of characters is sure to be needed. */
    private static final Pattern INTRICATE = Pattern.compile("\\||\\(\\?|\\[:|\\\\[xpPQ0-9]");

    private TextSearch() {}

    static Predicate<String> plain(String text) {
        String wanted = text.toLowerCase(Locale.ROOT);
        return line -> line.toLowerCase(Locale.ROOT).contains(wanted);
    }

    static Predicate<String> regex(String pattern) {
        requireModest(pattern);
        try {
            var compiled = com.google.re2j.Pattern.compile(pattern, com.google.re2j.Pattern.CASE_INSENSITIVE);
            // RE2 is slow beside a plain search, which rules most lines out first.
            return plain(neededText(pattern))
                    .and(line -> compiled.matcher(new Interruptible(line)).find());
        } catch (PatternSyntaxException e) {
            throw new BadInputException("The regular expression is not valid: " + e.getDescription()
                    + ". Look-around and back-references are not supported.");
        }
    }

    /** The longest run of characters that every match must hold; empty if none is sure. */
    static String neededText(String pattern) {
        if (INTRICATE.matcher(pattern).find()) {
            return "";
        }
        String longest = "";
        var run = new StringBuilder();
        int depth = 0;
        List<String> pieces =
                PIECE.matcher(pattern).results().map(MatchResult::group).toList();
        for (int i = 0; i < pieces.size(); i++) {
            String piece = pieces.get(i);
            depth += piece.equals("(") ? 1 : piece.equals(")") ? -1 : 0;
            boolean repeated =
                    i + 1 < pieces.size() && "?*+{".indexOf(pieces.get(i + 1).charAt(0)) >= 0;
            if (depth == 0 && !repeated && piece.matches("[\\w :,=/'\"%<>-]")) {
                longest = run.append(piece).length() > longest.length() ? run.toString() : longest;
            } else {
                run.setLength(0);
            }
        }
        return longest;
    }

    private static void requireModest(String pattern) {
        double groups = 1;
        double single = 0;
        for (MatchResult repeat : REPEAT.matcher(pattern).results().toList()) {
            int times = Math.max(1, Integer.parseInt(repeat.group(2)));
            groups *= repeat.group(1).isEmpty() ? 1 : times;
            single += repeat.group(1).isEmpty() ? times : 0;
        }
        if (pattern.length() > MAX_LENGTH || groups * Math.max(1, single) > MAX_REPEATS) {
            throw new BadInputException("The regular expression is over the limit of " + MAX_LENGTH
                    + " characters, or of " + MAX_REPEATS + " repetitions in all. Simplify it.");
        }
    }

    /** Lets a search that is no longer wanted stop inside a long line. */
    private record Interruptible(String line) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            return line.charAt(index);
        }

        @Override
        public int length() {
            return line.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return line.subSequence(start, end);
        }

        @Override
        public String toString() {
            return line;
        }
    }
}
