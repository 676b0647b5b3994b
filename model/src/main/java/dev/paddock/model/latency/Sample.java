package dev.paddock.model.latency;

import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * One timed request.
 *
 * @param request its number in the round, from 1
 * @param latencySeconds for a failed request, the time until it failed; null, like the start, where an imported page does not say
 */
public record Sample(
        int request,
        @Nullable Instant startedAt,
        @Nullable Double latencySeconds,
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
        CONNECTION_ERROR,
        /** An imported page says no more. */
        FAILED
    }

    /** Those that are known. */
    public static DoubleStream seconds(List<Sample> samples) {
        return samples.stream()
                .map(Sample::latencySeconds)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue);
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
