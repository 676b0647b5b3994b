package dev.paddock.services.load;

import dev.paddock.model.load.PrintedRound;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.services.db.JsonColumn;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link StressRound}. Its keys are released, and never change. */
record StoredStressRound(
        int number,
        int planned,
        int concurrency,
        List<StoredSample> samples,
        @Nullable StoredPrintedRound printed,
        @Nullable StoredConditions conditions) {
    static final JsonColumn<List<StressRound>> COLUMN = new JsonColumn<>(
            "stress rounds",
            StoredStressRound[].class,
            rounds -> rounds.stream().map(StoredStressRound::of).toArray(StoredStressRound[]::new),
            rounds -> Stream.of(rounds).map(StoredStressRound::value).toList());

    static StoredStressRound of(StressRound value) {
        return new StoredStressRound(
                value.number(),
                value.planned(),
                value.concurrency(),
                value.samples().stream().map(StoredSample::of).toList(),
                value.printed() == null ? null : StoredPrintedRound.of(value.printed()),
                value.conditions() == null ? null : StoredConditions.of(value.conditions()));
    }

    StressRound value() {
        return new StressRound(
                number,
                planned,
                concurrency,
                samples.stream().map(StoredSample::value).toList(),
                printed == null ? null : printed.value(),
                conditions == null ? null : conditions.value());
    }

    record StoredSample(
            int request,
            @Nullable Instant startedAt,
            @Nullable Double latencySeconds,
            Sample.Outcome outcome,
            @Nullable Integer httpStatus,
            @Nullable String error,
            @Nullable Integer promptTokens,
            @Nullable Integer completionTokens,
            @Nullable StoredTimings timings) {
        static StoredSample of(Sample value) {
            return new StoredSample(
                    value.request(),
                    value.startedAt(),
                    value.latencySeconds(),
                    value.outcome(),
                    value.httpStatus(),
                    value.error(),
                    value.promptTokens(),
                    value.completionTokens(),
                    value.timings() == null ? null : StoredTimings.of(value.timings()));
        }

        Sample value() {
            return new Sample(
                    request,
                    startedAt,
                    latencySeconds,
                    outcome,
                    httpStatus,
                    error,
                    promptTokens,
                    completionTokens,
                    timings == null ? null : timings.value());
        }
    }

    record StoredTimings(
            @Nullable Double firstTokenSeconds,
            @Nullable Double firstAnswerSeconds,
            @Nullable Double interTokenSeconds,
            @Nullable Double lagSeconds) {
        static StoredTimings of(Sample.Timings value) {
            return new StoredTimings(
                    value.firstTokenSeconds(),
                    value.firstAnswerSeconds(),
                    value.interTokenSeconds(),
                    value.lagSeconds());
        }

        Sample.Timings value() {
            return new Sample.Timings(firstTokenSeconds, firstAnswerSeconds, interTokenSeconds, lagSeconds);
        }
    }

    record StoredPrintedRound(
            int requests,
            int failed,
            SortedMap<Integer, Double> percentiles,
            @Nullable Double mean) {
        static StoredPrintedRound of(PrintedRound value) {
            return new StoredPrintedRound(value.requests(), value.failed(), value.percentiles(), value.mean());
        }

        PrintedRound value() {
            return new PrintedRound(requests, failed, percentiles, mean);
        }
    }
}
