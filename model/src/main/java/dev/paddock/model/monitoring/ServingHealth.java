package dev.paddock.model.monitoring;

/** One word for how a deployment is doing, the worst first. Scripts depend on these names. */
public enum ServingHealth {
    DOWN,
    HUNG,
    FAILING,
    DEGRADED,
    SLOW,
    BUSY,
    /** Nobody has looked at it lately. */
    UNKNOWN,
    STARTING,
    IDLE,
    OK,
    /** Scaled to no replicas, removed, or no longer watched. */
    STOPPED;

    public boolean unhealthy() {
        return compareTo(UNKNOWN) < 0;
    }
}
