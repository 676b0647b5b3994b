package dev.paddock.model.latency;

import dev.paddock.model.text.Units;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One timed request.
 *
 * @param request its number in the round, from 1
 * @param latencySeconds for a failed request, the time until it failed
 */
public record Sample(
        int request,
        Instant startedAt,
        double latencySeconds,
        Outcome outcome,
        @Nullable Integer httpStatus,
        @Nullable String error,
        @Nullable Integer promptTokens,
        @Nullable Integer completionTokens) {

    public enum Outcome {
        OK,
        TIMEOUT,
        HTTP_ERROR,
        BAD_REPLY,
        CONNECTION_ERROR
    }

    public boolean ok() {
        return outcome == Outcome.OK;
    }

    public String describe() {
        return ok()
                ? "Request " + request + ": healthy response in " + Units.seconds(latencySeconds)
                : "Request " + request + ": " + Units.word(outcome) + " after " + Units.seconds(latencySeconds) + ". "
                        + error;
    }
}
