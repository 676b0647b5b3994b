package dev.paddock.model.monitoring.alerts;

import dev.paddock.model.monitoring.ServingHealth;

/** What an alert can be about, the worst first. The store and scripts depend on these names. */
public enum AlertRule {
    NOT_ANSWERING("not answering", ServingHealth.DOWN, "No replica answers."),
    HUNG("hung", ServingHealth.HUNG, "A replica has requests and makes no tokens."),
    UNREACHABLE("unreachable", ServingHealth.UNKNOWN, "The target, or its Prometheus, does not answer."),
    ERRORS("errors", ServingHealth.FAILING, "Errors burn their budget."),
    REPLICAS("replicas missing", ServingHealth.DEGRADED, "Replicas are missing or crash."),
    SLOW("slow", ServingHealth.SLOW, "Slow requests burn their budget."),
    SLOWER_THAN_PROFILE("slower than profile", ServingHealth.SLOW, "It is slower than its profile at this load."),
    NEAR_CAPACITY("near capacity", ServingHealth.BUSY, "Its load nears its profile's capacity."),
    UNMONITORED("unmonitored", ServingHealth.UNKNOWN, "No engine monitors the target."),
    IDLE("idle GPUs", ServingHealth.IDLE, "Its GPUs have served nothing for hours.");

    private final String title;
    private final ServingHealth health;
    private final String meaning;

    AlertRule(String title, ServingHealth health, String meaning) {
        this.title = title;
        this.health = health;
        this.meaning = meaning;
    }

    public String title() {
        return title;
    }

    public ServingHealth health() {
        return health;
    }

    String meaning() {
        return meaning;
    }

    /** Whether callers are failing now, or may be. */
    public boolean critical() {
        return compareTo(ERRORS) <= 0;
    }

    boolean aboutTarget() {
        return this == UNREACHABLE || this == UNMONITORED;
    }
}
