package dev.paddock.model.engine;

import java.time.Duration;

/** How often a stage is attempted, and the doubling pause between attempts. */
public record RetryPolicy(int attempts, Duration firstDelay) {
    public static final Duration LONGEST_DELAY = Duration.ofSeconds(60);

    public Duration delayAfter(int failedAttempts) {
        Duration delay = firstDelay.multipliedBy(1L << Math.min(failedAttempts - 1, 20));
        return delay.compareTo(LONGEST_DELAY) < 0 ? delay : LONGEST_DELAY;
    }
}
