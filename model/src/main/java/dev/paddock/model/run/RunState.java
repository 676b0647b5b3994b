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
    CANCELLED;

    public boolean open() {
        return this != DONE && this != FAILED && this != CANCELLED;
    }
}
