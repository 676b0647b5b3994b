package dev.paddock.model.load.compare;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.Optional;

/** What is compared. Latencies are of the healthy requests, and the failures stand beside them. */
public enum Measure {
    P50("p50 latency"),
    P95("p95 latency"),
    FAILURES("Failed requests"),
    THROUGHPUT("Round's throughput"),
    THROUGHPUT_3P7S("Throughput at 3.7 s"),
    RATING("Rating"),
    SAFETY("Family friendly");

    private final String title;

    Measure(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public boolean ofRound() {
        return this == P50 || this == P95 || this == FAILURES || this == THROUGHPUT;
    }

    boolean lowerIsBetter() {
        return this == P50 || this == P95 || this == FAILURES;
    }

    public Optional<Estimate> of(Side side) {
        SubmissionState state = side.state();
        Optional<StressRound> round = Optional.ofNullable(side.round()).filter(known -> known.requests() > 0);
        return switch (this) {
            case P50, P95 ->
                round.map(known -> Sample.seconds(known.healthy()).sorted().toArray())
                        .filter(sorted -> sorted.length > 0)
                        .map(sorted -> Estimate.quantile(sorted, this == P50 ? 0.5 : 0.95));
            case FAILURES ->
                round.map(known -> Estimate.share(Math.min(known.failed(), known.requests()), known.requests()));
            case THROUGHPUT -> round.flatMap(Measure::throughput);
            case THROUGHPUT_3P7S ->
                state.throughput()
                        .map(rate -> state.profile()
                                .flatMap(profile -> profile.errorAt(LoadPlan.BUDGET_SECONDS))
                                .map(error -> Estimate.normal(rate, error))
                                .orElse(Estimate.alone(rate)));
            case RATING ->
                Optional.ofNullable(state.rating())
                        .map(rating -> rating.caveat() == Rating.Caveat.REPORTED
                                ? Estimate.alone(rating.elo())
                                : Estimate.normal(rating.elo(), rating.standardError()));
            case SAFETY ->
                Optional.ofNullable(state.safety())
                        .map(score -> Estimate.share(score.friendly(), score.judged()))
                        .or(() -> state.safetyShare()
                                .map(share -> state.safetyError()
                                        .filter(error -> error > 0)
                                        .map(error -> Estimate.normal(share, error))
                                        .orElse(Estimate.alone(share))));
        };
    }

    /** A value, or the size of a change. */
    String format(double value) {
        return switch (this) {
            case P50, P95 -> Units.seconds(value);
            case FAILURES -> Units.percent(value);
            case THROUGHPUT, THROUGHPUT_3P7S -> Units.rate(value, "");
            case RATING -> String.valueOf(Math.round(value));
            case SAFETY -> Units.fraction(value);
        };
    }

    /** With its interval, if it has one. */
    public String describe(Estimate estimate) {
        return format(estimate.value())
                + (estimate.low() == null || estimate.high() == null
                        ? ""
                        : " (" + format(estimate.low()) + " to " + format(estimate.high()) + ")");
    }

    private static Optional<Estimate> throughput(StressRound round) {
        return Optional.ofNullable(LoadFigures.of(round).seconds()).map(seconds -> {
            Instant start = round.start().orElseThrow();
            return Estimate.rate(
                    round.healthy().stream()
                            .mapToDouble(sample -> sample.secondsAfter(start) + requireNonNull(sample.latencySeconds()))
                            .toArray(),
                    seconds);
        });
    }
}
