package dev.paddock.model.latency;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Latencies counted into equal bins that start and end on round numbers of seconds. */
public record Histogram(double binWidth, List<Bin> bins) {
    private static final int MIN_BINS = 10;
    private static final int MAX_BINS = 40;

    public record Bin(double from, double to, int healthy, int failed) {
        public int count() {
            return healthy + failed;
        }
    }

    public static Optional<Histogram> of(List<Sample> samples) {
        var range = Sample.seconds(samples).summaryStatistics();
        if (range.getCount() == 0) {
            return Optional.empty();
        }
        // The floor keeps one sample, or several equal ones, from giving bins of no width.
        double span = Math.max(range.getMax() - range.getMin(), Math.max(range.getMax() / 5, 1e-3));
        double width = roundUp(span / Math.clamp(Math.round(2 * Math.sqrt(samples.size())), MIN_BINS, MAX_BINS));
        long first = Math.max(0, (long) (range.getMin() / width) - 1);
        int count = (int) ((long) ((range.getMin() + span) / width) - first) + 2;
        int[] healthy = new int[count];
        int[] failed = new int[count];
        for (Sample sample : samples) {
            int[] counts = sample.ok() ? healthy : failed;
            if (sample.latencySeconds() != null) {
                counts[(int) ((long) (sample.latencySeconds() / width) - first)]++;
            }
        }
        return Optional.of(new Histogram(
                width,
                IntStream.range(0, count)
                        .mapToObj(i -> new Bin((first + i) * width, (first + i + 1) * width, healthy[i], failed[i]))
                        .toList()));
    }

    /** The next 1, 2 or 5 times a power of ten. */
    public static double roundUp(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(value)));
        return DoubleStream.of(1, 2, 5)
                .map(step -> step * power)
                .filter(step -> step >= value)
                .findFirst()
                .orElse(10 * power);
    }

    public int tallest() {
        return bins.stream().mapToInt(Bin::count).max().orElse(0);
    }
}
