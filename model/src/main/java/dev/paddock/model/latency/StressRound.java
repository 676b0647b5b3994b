package dev.paddock.model.latency;

import dev.paddock.model.text.Units;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One round of stress requests.
 *
 * @param planned how many were to be sent; more than the samples while it runs, or if it was cut short
 * @param printed null unless it comes from a page that prints its figures
 */
public record StressRound(
        int number,
        int planned,
        int concurrency,
        List<Sample> samples,
        @Nullable PrintedRound printed) {
    /** As {@code planned}, for a round whose page ends before it says. */
    public static final int UNKNOWN = -1;

    public StressRound(int number, int planned, int concurrency, List<Sample> samples) {
        this(number, planned, concurrency, samples, null);
    }

    public StressRound {
        samples = List.copyOf(samples);
    }

    public int requests() {
        return printed == null ? samples.size() : printed.requests();
    }

    public Optional<String> disagreement() {
        return Optional.ofNullable(printed).flatMap(page -> page.disagreement(samples));
    }

    public int failed() {
        return printed != null
                ? printed.failed()
                : (int) samples.stream().filter(sample -> !sample.ok()).count();
    }

    public boolean complete() {
        return requests() == planned;
    }

    /** The platform's figures, which count a failed request at its elapsed time. A page's own are preferred, as it does not time its failures. */
    public Optional<LatencySummary> summary() {
        return Optional.ofNullable(printed)
                .flatMap(PrintedRound::figures)
                .or(() -> LatencySummary.of(samples)
                        .filter(_ -> Sample.seconds(samples).count() == samples.size()));
    }

    public Optional<LatencySummary> healthySummary() {
        return LatencySummary.of(samples.stream().filter(Sample::ok).toList());
    }

    public String describe() {
        return Units.count(requests(), "request") + ", " + failed() + " failed"
                + summary()
                        .map(all -> "; p50 " + Units.seconds(all.percentile(50)) + ", p90 "
                                + Units.seconds(all.percentile(90)) + ", p99 " + Units.seconds(all.percentile(99))
                                + ", mean " + Units.seconds(all.mean()))
                        .orElse("");
    }
}
