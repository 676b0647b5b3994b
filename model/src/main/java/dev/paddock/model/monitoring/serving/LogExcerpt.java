package dev.paddock.model.monitoring.serving;

import java.util.List;

/**
 * The lines of a deployment's log around a time.
 *
 * @param moment the index of the first line that is not before it
 */
public record LogExcerpt(List<String> lines, int moment) {
    public static final LogExcerpt EMPTY = new LogExcerpt(List.of(), 0);
}
