package dev.paddock.model.load.compare;

import dev.paddock.model.load.LatencySummary;
import dev.paddock.model.rating.Rating;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/** A figure with its 95% interval. Both ends are null where the data cannot give one. */
public record Estimate(
        double value, @Nullable Double low, @Nullable Double high) {
    private static final double TAIL = 0.025;
    private static final int WINDOWS = 10;

    /** With fewer replies to a window, the count is too coarse for its spread to mean anything. */
    private static final int REPLIES_PER_WINDOW = 5;

    static Estimate alone(double value) {
        return new Estimate(value, null, null);
    }

    public static Estimate normal(double value, double standardError) {
        return new Estimate(value, value - Rating.Z_95 * standardError, value + Rating.Z_95 * standardError);
    }

    /** Between two order statistics, which assumes nothing of the distribution. It takes 6 values for p50 and 72 for p95. */
    static Estimate quantile(double[] sorted, double share) {
        var below = BinomialDistribution.of(sorted.length, share);
        int low = below.inverseCumulativeProbability(TAIL) - 1;
        int high = below.inverseCumulativeProbability(1 - TAIL);
        double value = LatencySummary.quantile(sorted, share);
        return low < 0 || high >= sorted.length ? alone(value) : new Estimate(value, sorted[low], sorted[high]);
    }

    /** Wilson's interval. */
    public static Estimate share(long count, long of) {
        double z2 = Rating.Z_95 * Rating.Z_95;
        double share = (double) count / of;
        double spread = Rating.Z_95 * Math.sqrt(count * (1 - share) + z2 / 4);
        return new Estimate(
                share,
                Math.max(0, (count + z2 / 2 - spread) / (of + z2)),
                Math.min(1, (count + z2 / 2 + spread) / (of + z2)));
    }

    /** Events a second, from how their count varies among equal windows of time. */
    static Estimate rate(double[] times, double seconds) {
        double rate = times.length / seconds;
        if (times.length < WINDOWS * REPLIES_PER_WINDOW) {
            return alone(rate);
        }
        double[] rates = new double[WINDOWS];
        for (double time : times) {
            rates[Math.min(WINDOWS - 1, (int) (time / seconds * WINDOWS))] += WINDOWS / seconds;
        }
        // One event more or less is beyond what a count can show, however even the windows are.
        double margin = Math.max(
                1 / seconds,
                TDistribution.of(WINDOWS - 1).inverseSurvivalProbability(TAIL)
                        * StandardDeviation.of(rates).getAsDouble()
                        / Math.sqrt(WINDOWS));
        return new Estimate(rate, rate - margin, rate + margin);
    }

    /** This less an independent {@code other}, by Newcombe's method, which keeps the intervals' skew. */
    public Estimate minus(Estimate other) {
        double change = value - other.value;
        if (low == null || high == null || other.low == null || other.high == null) {
            return alone(change);
        }
        return new Estimate(
                change,
                change - Math.hypot(value - low, other.high - other.value),
                change + Math.hypot(high - value, other.value - other.low));
    }
}
