package dev.paddock.model.monitoring.serving;

import dev.paddock.model.logs.LogLine;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The lines of a deployment's log around a time.
 *
 * @param errors the indexes of the lines that are errors
 * @param moment the index of the line to show first
 */
public record LogExcerpt(List<String> lines, List<Integer> errors, int moment) {
    public static final LogExcerpt EMPTY = new LogExcerpt(List.of(), List.of(), 0);

    /** @param levels one for each line */
    public static LogExcerpt of(List<String> lines, List<LogLine.Level> levels, int moment) {
        return new LogExcerpt(
                lines,
                IntStream.range(0, levels.size())
                        .filter(i -> levels.get(i) == LogLine.Level.ERROR)
                        .boxed()
                        .toList(),
                moment);
    }

    public LogExcerpt atFirstError() {
        return errors.isEmpty() ? this : new LogExcerpt(lines, errors, errors.getFirst());
    }

    /** @param step 1 for the next error after that line, -1 for the one before */
    public Optional<Integer> errorFrom(int line, int step) {
        return (step > 0 ? errors : errors.reversed())
                .stream().filter(error -> Integer.signum(error - line) == step).findFirst();
    }
}
