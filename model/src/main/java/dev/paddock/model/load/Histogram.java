package dev.paddock.model.load;

import dev.paddock.model.chart.Ruler;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Latencies counted into equal bins that start and end on round numbers of seconds. The last may have no end. */
record Histogram(double binWidth, List<Bin> bins) {
    private static final int MIN_BINS = 10;
    private static final int MAX_BINS = 40;
    private static final int MANY = 200;

    public record Bin(double from, double to, int healthy, int failed) {
        public boolean open() {
            return Double.isInfinite(to);
        }

        public int count() {
            return healthy + failed;
        }
    }

    static Optional<Histogram> of(List<Sample> samples) {
        double[] sorted = Sample.seconds(samples).sorted().toArray();
        if (sorted.length == 0) {
            return Optional.empty();
        }
        double end = end(sorted);
        // The floor keeps one sample, or several equal ones, from giving bins of no width.
        double span = Math.max(end - sorted[0], Math.max(end / 5, 1e-3));
        double width = Ruler.roundUp(span / Math.clamp(Math.round(2 * Math.sqrt(samples.size())), MIN_BINS, MAX_BINS));
        long first = Math.max(0, (long) (sorted[0] / width) - 1);
        int count = (int) ((long) ((sorted[0] + span) / width) - first) + 2;
        int[] healthy = new int[count];
        int[] failed = new int[count];
        for (Sample sample : samples) {
            int[] counts = sample.ok() ? healthy : failed;
            if (sample.latencySeconds() != null) {
                counts[(int) Math.min(count - 1, (long) (sample.latencySeconds() / width) - first)]++;
            }
        }
        double last = sorted[sorted.length - 1] < (first + count) * width
                ? (first + count) * width
                : Double.POSITIVE_INFINITY;
        return Optional.of(new Histogram(
                width,
                IntStream.range(0, count)
                        .mapToObj(i -> new Bin(
                                (first + i) * width,
                                i == count - 1 ? last : (first + i + 1) * width,
                                healthy[i],
                                failed[i]))
                        .toList()));
    }

    /** Where bins should end. Among many samples, a few very slow ones must not squeeze the rest into one bar. */
    static double end(double[] sorted) {
        double slowest = sorted[sorted.length - 1];
        return sorted.length < MANY
                ? slowest
                : Math.min(slowest, 1.5 * LatencySummary.quantile(sorted, 0.99) - 0.5 * sorted[0]);
    }
}
