package dev.paddock.model.load;

import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One round of stress requests.
 *
 * @param planned how many were to be sent; more than the samples while it runs, or if it was cut short
 * @param concurrency 0 with an arrival rate
 * @param conditions null where they were not recorded, as on a page
 * @param printed null unless it comes from a page that prints its figures
 */
public record StressRound(
        int number,
        int planned,
        int concurrency,
        List<Sample> samples,
        @Nullable PrintedRound printed,
        @Nullable Conditions conditions) {
    /** As {@code planned}, while a duration runs, or for a round whose page ends before it says. */
    public static final int UNKNOWN = -1;

    public StressRound(int number, int planned, int concurrency, List<Sample> samples) {
        this(number, planned, concurrency, samples, null, null);
    }

    public StressRound {
        samples = List.copyOf(samples);
    }

    public int requests() {
        return printed == null ? samples.size() : printed.requests();
    }

    public List<Sample> healthy() {
        return samples.stream().filter(Sample::ok).toList();
    }

    /** Empty for a page's round, which has no times. */
    public Optional<Instant> start() {
        return samples.stream().map(Sample::startedAt).filter(Objects::nonNull).min(Comparator.naturalOrder());
    }

    public String intensity() {
        return conditions == null
                ? concurrency + " at a time"
                : conditions.plan().intensity();
    }

    public String load() {
        return conditions == null ? intensity() : conditions.plan().load();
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
        return LatencySummary.of(healthy());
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
