package dev.paddock.model.latency;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.problem.BadInputException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How hard one round pushes. */
public record StressPlan(int requests, int concurrency, Duration timeout) {
    public static final int MAX_REQUESTS = 1_000_000;
    public static final int MAX_CONCURRENCY = 4096;
    public static final int MAX_TIMEOUT_SECONDS = 86_400;

    /** The platform's own check. */
    public static final StressPlan STANDARD = new StressPlan(30, 1, Duration.ofSeconds(20));

    /** This plan with whatever the user chose instead. */
    public StressPlan with(@Nullable Integer requests, @Nullable Integer concurrency, @Nullable Double timeoutSeconds) {
        if (requests != null && (requests < 1 || requests > MAX_REQUESTS)) {
            throw new BadInputException("The number of requests must be from 1 to " + MAX_REQUESTS + ".");
        }
        if (concurrency != null && (concurrency < 1 || concurrency > MAX_CONCURRENCY)) {
            throw new BadInputException("The concurrency must be from 1 to " + MAX_CONCURRENCY + ".");
        }
        if (timeoutSeconds != null && !(timeoutSeconds >= 0.001 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
            throw new BadInputException("The timeout must be from 0.001 to " + MAX_TIMEOUT_SECONDS + " seconds.");
        }
        return new StressPlan(
                requireNonNullElse(requests, this.requests),
                requireNonNullElse(concurrency, this.concurrency),
                timeoutSeconds == null ? timeout : Duration.ofMillis(Math.round(timeoutSeconds * 1000)));
    }
}
