package dev.paddock.model.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When a submission changed, who changed it and why.
 *
 * @param event the {@link Event}'s label
 * @param at null for what an imported page tells
 */
public record HistoryEntry(@Nullable Instant at, String actor, EventType type, String event, String reason) {
    /** The actor of what no person asked for. */
    public static final String ENGINE = "engine";

    /** The actor of what a policy decides. */
    public static final String POLICY = "deployment manager";
}
