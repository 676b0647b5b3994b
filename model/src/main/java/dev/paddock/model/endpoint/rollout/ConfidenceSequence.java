package dev.paddock.model.endpoint.rollout;

import dev.paddock.model.load.compare.Estimate;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.LogBeta;

/**
 * Intervals that stay valid however often they are looked at. A share is ruled out once Jeffreys's mixture explains the data 60 times
 * better than it does, which by Ville's inequality happens to the true share in at most one rollout of 60. That is 5% for the three
 * tests of a rollout together.
 */
final class ConfidenceSequence {
    private static final double LOG_THRESHOLD = Math.log(60);
    private static final int HALVINGS = 24;

    private ConfidenceSequence() {}

    /** @param hits a tie counts as half of one */
    static Estimate share(double hits, long trials) {
        double share = hits / trials;
        return new Estimate(share, edge(hits, trials, share, 0), edge(hits, trials, share, 1));
    }

    /** Between two of the values: a median is ruled out when too few lie on one side of it. It takes 8 values to have an interval. */
    static Estimate median(double[] values) {
        double[] sorted = DoubleStream.of(values).sorted().toArray();
        int count = sorted.length;
        int outside = (int) IntStream.range(0, count / 2)
                .takeWhile(below -> ruledOut(below, count).test(0.5))
                .count();
        double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
        return outside == 0
                ? new Estimate(median, null, null)
                : new Estimate(median, sorted[outside - 1], sorted[count - outside]);
    }

    private static double edge(double hits, long trials, double inside, double outside) {
        DoublePredicate ruledOut = ruledOut(hits, trials);
        for (int i = 0; i < HALVINGS && inside != outside; i++) {
            double middle = (inside + outside) / 2;
            if (ruledOut.test(middle)) {
                outside = middle;
            } else {
                inside = middle;
            }
        }
        return outside;
    }

    private static DoublePredicate ruledOut(double hits, long trials) {
        double misses = trials - hits;
        double mixture = LogBeta.value(hits + 0.5, misses + 0.5) - Math.log(Math.PI);
        return share -> mixture - hits * Math.log(share) - misses * Math.log1p(-share) >= LOG_THRESHOLD;
    }
}
