package dev.paddock.model.log;

import java.util.function.Predicate;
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
    public static final LogFilter NONE = new LogFilter("", false, null, null, LogLine.Level.INFO, 0, false);

    /** Whether it picks out some lines, rather than only tidying. */
    public boolean narrows() {
        return !text.isEmpty() || stage != null || source != null || level != LogLine.Level.INFO;
    }

    public boolean hides(LogLine line) {
        return !everything && (line.about() != null || line.noise());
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
