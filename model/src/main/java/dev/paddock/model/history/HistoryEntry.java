package dev.paddock.model.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When a submission changed, who changed it and why.
 *
 * @param event a status it took, or an action that was asked for
 * @param at null for what an imported page tells
 */
public record HistoryEntry(@Nullable Instant at, String actor, String event, String reason) {
    /** The actor of what no person asked for. */
    public static final String ENGINE = "engine";

    /** Whether it is a failure, a deactivation or a blocked run. Cancelling also leaves a submission failed, but is none. */
    public boolean alarming() {
        return switch (event) {
            case "failed" -> actor.equals(ENGINE);
            case "inactive", "blocked", "not answering", "not scored", "not profiled", "battles stopped" -> true;
            default -> false;
        };
    }
}
