package dev.paddock.model.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.text.Units;
import java.time.Duration;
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
        @Nullable Integer completionTokens,
        @Nullable Timings timings) {
    /**
     * @param firstTokenSeconds null unless it was streamed
     * @param firstAnswerSeconds the first token after any reasoning; null if the reply ended before it
     * @param interTokenSeconds the mean gap between its tokens, which leaves out the wait for the first
     * @param lagSeconds with an arrival rate, how long after it was due it was sent; its other times include this
     */
    public record Timings(
            @Nullable Double firstTokenSeconds,
            @Nullable Double firstAnswerSeconds,
            @Nullable Double interTokenSeconds,
            @Nullable Double lagSeconds) {
        public static final Timings NONE = new Timings(null, null, null, null);

        public @Nullable Timings orNull() {
            return equals(NONE) ? null : this;
        }
    }

    public Sample(
            int request,
            @Nullable Instant startedAt,
            @Nullable Double latencySeconds,
            Outcome outcome,
            @Nullable Integer httpStatus,
            @Nullable String error,
            @Nullable Integer promptTokens,
            @Nullable Integer completionTokens) {
        this(request, startedAt, latencySeconds, outcome, httpStatus, error, promptTokens, completionTokens, null);
    }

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

    /** Seconds from {@code origin} to its start. Both its times must be known. */
    public double secondsAfter(Instant origin) {
        return Duration.between(origin, requireNonNull(startedAt)).toMillis() / 1000.0;
    }

    public Timings knownTimings() {
        return requireNonNullElse(timings, Timings.NONE);
    }

    /** Such as "timeout" or "http_error 502". */
    String failureKind() {
        return Units.word(outcome) + (outcome == Outcome.HTTP_ERROR ? " " + httpStatus : "");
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
