package dev.paddock.model.submission;

import dev.paddock.model.history.EventType;

/** Where a submission stands. Protection is not among these: it lies on top of one. */
public enum Status {
    PENDING,
    DEPLOYED,
    FAILED,
    /** Compute released, weights kept. */
    INACTIVE,
    /** Everything removed, record kept. */
    TORNDOWN;

    /** What taking this status is in the history. */
    public EventType eventType() {
        return switch (this) {
            case PENDING -> EventType.PENDING;
            case DEPLOYED -> EventType.DEPLOYED;
            case FAILED -> EventType.FAILED;
            case INACTIVE -> EventType.INACTIVE;
            case TORNDOWN -> EventType.TORNDOWN;
        };
    }
}
