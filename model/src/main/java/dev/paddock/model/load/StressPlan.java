package dev.paddock.model.load;

import java.time.Duration;
import java.util.Map;

/** A target's stress check, whose requests go one after another. */
public record StressPlan(int requests, Duration timeout, Gate gate) {
    /** The platform's own. */
    public static final StressPlan STANDARD = new StressPlan(30, Duration.ofSeconds(20), Gate.NO_FAILURES);

    public LoadPlan load() {
        return LoadPlan.read(Map.of(), this);
    }
}
