package dev.paddock.model.monitoring;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One server process of a deployment, as its target describes it.
 *
 * @param state a word, as kubectl would show it
 * @param restarts null where the target does not count them
 */
public record Replica(
        String name,
        String state,
        boolean ready,
        @Nullable Integer restarts,
        int gpus,
        @Nullable String node,
        @Nullable Instant since) {
    /** The only one of a server that is known by its address alone. */
    public static Replica only(String name, boolean running) {
        return new Replica(name, running ? "Running" : "Stopped", running, null, 0, null, null);
    }
}
