package dev.paddock.services.targets;

import dev.paddock.model.logs.LogLine;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What jobs and servers have in common: they are known by name, print output, and can be removed. */
public interface Workloads {
    /** @param time when it was printed; null if the target does not know */
    record Line(@Nullable Instant time, LogLine.Level level, String text) {
        /** Begins a line that the cluster wrote about the workload. */
        public static final String EVENT = "[event] ";
    }

    /**
     * @param cursor where to go on from
     * @param more false if this is known to be all that had been printed
     */
    record Output(List<Line> lines, String cursor, boolean more) {
        public Output(List<Line> lines, String cursor) {
            this(lines, cursor, true);
        }

        public static Output plain(List<String> texts, String cursor) {
            return new Output(
                    texts.stream()
                            .map(text -> new Line(null, LogLine.Level.of(text), text))
                            .toList(),
                    cursor);
        }
    }

    /** Whether anything of it remains, running or not. */
    boolean exists(String name);

    /** The same as last heard of, which costs nothing and may decide nothing but to go on waiting. */
    default boolean seemsToExist(String name) {
        return exists(name);
    }

    /** Whether a repeated look is to read its output now. A target that pays for each read gives its workloads turns. */
    default boolean outputDue(String name) {
        return true;
    }

    /**
     * A bounded number of whole lines after {@code cursor}, which is empty at first and comes back unchanged when
     * there is no more. A cursor from an earlier workload of the same name reads from the beginning.
     */
    Output output(String name, String cursor);

    /** Ends it and removes its output. Safe to repeat. Only {@link #exists} says whether it is gone. */
    void remove(String name);
}
