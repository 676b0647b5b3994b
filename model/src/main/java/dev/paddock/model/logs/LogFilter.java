package dev.paddock.model.logs;

import dev.paddock.model.problem.BadInputException;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which lines of a log are wanted.
 *
 * @param stage null for any, like {@code source}
 * @param level the lowest
 * @param context how many lines on each side of a match are shown with it
 * @param everything whether noise and other submissions' lines are shown, and repeats are not folded
 */
public record LogFilter(
        String text,
        boolean regex,
        @Nullable String stage,
        @Nullable String source,
        LogLine.Level level,
        int context,
        boolean everything) {
    /** Whether it picks out some lines, rather than only tidying. */
    public boolean narrows() {
        return !text.isEmpty() || stage != null || source != null || level != LogLine.Level.INFO;
    }

    public LogFilter withEverything() {
        return new LogFilter(text, regex, stage, source, level, context, true);
    }

    boolean hides(LogLine line) {
        return !everything && (line.about() != null || line.noise());
    }

    /** Text in lower case that any stored chunk with a shown line must hold; empty if there is none. */
    public String clue() {
        // Context lines hold nothing in particular, and the store escapes these characters or puts them between
        // columns.
        return context > 0
                ? ""
                : Stream.of((regex ? TextSearch.neededText(text) : text)
                                .toLowerCase(Locale.ROOT)
                                .split("[^ !#-9;-\\[\\]-~]", -1))
                        .map(String::strip)
                        .max(Comparator.comparingInt(String::length))
                        .orElse("");
    }

    /** @throws BadInputException if its regular expression cannot be used */
    public Predicate<LogLine> matcher() {
        Predicate<String> found = regex ? TextSearch.regex(text) : TextSearch.plain(text);
        return line -> line.level().compareTo(level) >= 0
                && (stage == null || stage.equals(line.stage()))
                && (source == null || source.equals(line.source()))
                && !hides(line)
                && (text.isEmpty()
                        || found.test(line.message())
                        || (!regex && line.stage() != null && found.test(line.stage())));
    }
}
