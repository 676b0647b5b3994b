package dev.paddock.model.submission;

import java.time.Instant;

/**
 * When a submission changed, who changed it and why.
 *
 * @param event a status it took, or an action that was asked for
 */
public record HistoryEntry(Instant at, String actor, String event, String reason) {
    /** The actor of what no person asked for. */
    public static final String ENGINE = "engine";
}
