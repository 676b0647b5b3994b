package dev.paddock.model.load;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Quantile;

/** The mean and the platform's percentiles of some requests, in seconds. */
public record LatencySummary(double mean, SortedMap<Integer, Double> percentiles) {
    public static final List<Integer> RANKS = List.of(5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 99);

    // Hyndman and Fan's seventh method interpolates linearly at rank (n-1)p.
    private static final Quantile QUANTILE = Quantile.withDefaults().with(Quantile.EstimationMethod.HF7);

    public static Optional<LatencySummary> of(List<Sample> samples) {
        return of(Sample.seconds(samples).toArray());
    }

    static Optional<LatencySummary> of(double[] seconds) {
        if (seconds.length == 0) {
            return Optional.empty();
        }
        double mean = Mean.of(seconds).getAsDouble();
        double[] values = QUANTILE.evaluate(
                seconds, RANKS.stream().mapToDouble(rank -> rank / 100.0).toArray());
        var percentiles = new TreeMap<Integer, Double>();
        for (int i = 0; i < values.length; i++) {
            percentiles.put(RANKS.get(i), values[i]);
        }
        return Optional.of(new LatencySummary(mean, Collections.unmodifiableSortedMap(percentiles)));
    }

    /** Any quantiles of values that are sorted already. */
    public static double quantile(double[] sorted, double share) {
        return QUANTILE.evaluate(sorted.length, i -> sorted[i], share);
    }

    /** @param rank one of {@link #RANKS} */
    public double percentile(int rank) {
        return requireNonNull(percentiles.get(rank));
    }
}
