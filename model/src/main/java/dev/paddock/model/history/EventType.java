package dev.paddock.model.history;

/** What code goes by when it reads the history. The store keeps these names. */
public enum EventType {
    PENDING,
    DEPLOYED,
    FAILED,
    /** It also leaves a submission failed, but a person asked for it. */
    CANCELLED,
    INACTIVE,
    TORNDOWN,
    PROTECTED,
    UNPROTECTED,
    DEACTIVATING,
    TEARING_DOWN,
    BLOCKED,
    NOT_ANSWERING,
    ANSWERING,
    IMPORTED,
    NOTE,
    FOLLOW_UP_FAILED,
    PROMOTED,
    ROLLED_BACK,
    /** A rollout that has had its time, and lacks evidence or a person's word. */
    UNDECIDED,
    /** Something that only people read. */
    OTHER;

    /** Whether the webhook is told of it. An outage reaches it as an alert, which can be silenced. */
    public boolean alarming() {
        return switch (this) {
            case FAILED, INACTIVE, BLOCKED, FOLLOW_UP_FAILED, ROLLED_BACK, UNDECIDED -> true;
            default -> false;
        };
    }

    public boolean changesStatus() {
        return switch (this) {
            case PENDING, DEPLOYED, FAILED, CANCELLED, INACTIVE, TORNDOWN, PROTECTED, UNPROTECTED -> true;
            default -> false;
        };
    }
}
