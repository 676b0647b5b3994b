package dev.paddock.model.run;

/** Where a run or one of its stages stands. */
public enum RunState {
    QUEUED,
    RUNNING,
    /** Backing off before another attempt. */
    RETRYING,
    /** Needs a person, for example to renew credentials. It is tried again from time to time. */
    BLOCKED,
    DONE,
    FAILED,
    CANCELLED,
    /** A stage that its run never reached. */
    SKIPPED;

    public boolean open() {
        return this == QUEUED || this == RUNNING || this == RETRYING || this == BLOCKED;
    }
}
