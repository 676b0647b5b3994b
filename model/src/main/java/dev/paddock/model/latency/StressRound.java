package dev.paddock.model.latency;

import dev.paddock.model.text.Units;
import java.util.List;
import java.util.Optional;

/**
 * One round of stress requests.
 *
 * @param planned how many were to be sent; more than the samples while it runs, or if it was cut short
 */
public record StressRound(int number, int planned, int concurrency, List<Sample> samples) {
    public StressRound {
        samples = List.copyOf(samples);
    }

    public int failed() {
        return (int) samples.stream().filter(sample -> !sample.ok()).count();
    }

    public boolean complete() {
        return samples.size() == planned;
    }

    /** The platform's figures, which count a failed request at its elapsed time. */
    public Optional<LatencySummary> summary() {
        return LatencySummary.of(samples);
    }

    public Optional<LatencySummary> healthySummary() {
        return LatencySummary.of(samples.stream().filter(Sample::ok).toList());
    }

    public String describe() {
        return Units.count(samples.size(), "request") + ", " + failed() + " failed"
                + summary()
                        .map(all -> "; p50 " + Units.seconds(all.percentile(50)) + ", p90 "
                                + Units.seconds(all.percentile(90)) + ", p99 " + Units.seconds(all.percentile(99))
                                + ", mean " + Units.seconds(all.mean()))
                        .orElse("");
    }
}
