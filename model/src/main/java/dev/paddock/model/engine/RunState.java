package dev.paddock.model.engine;

/** Where a run or one of its stages stands. */
public enum RunState {
    QUEUED,
    RUNNING,
    /** In line for GPUs, or riding out a short outage. */
    WAITING,
    /** Backing off before another attempt. */
    RETRYING,
    /** Needs a person, for example to renew credentials. It is tried again from time to time. */
    BLOCKED,
    DONE,
    FAILED,
    CANCELLED,
    /** A stage that its run never reached. */
    SKIPPED,
    /** An imported page shows its start and no end. */
    UNFINISHED;

    public boolean open() {
        return this == QUEUED || this == RUNNING || this == RETRYING || held();
    }

    /** Whether something outside holds it up, which the engine looks at again and again. */
    public boolean held() {
        return this == WAITING || this == BLOCKED;
    }
}
