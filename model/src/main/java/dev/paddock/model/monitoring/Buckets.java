package dev.paddock.model.monitoring;

import dev.paddock.model.text.Units;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A server's histogram of seconds. The last bucket has no upper bound. */
public final class Buckets {
    /** For a server that has no such histogram. */
    public static final Buckets NONE = new Buckets(List.of(), new long[] {0});

    /**
     * A percentile, which is known only to lie in one bucket.
     *
     * @param high infinite in the last bucket, where {@code seconds} is a lower bound
     */
    public record Percentile(double seconds, double low, double high) {
        @Override
        public String toString() {
            return (Double.isInfinite(high) ? "> " : "") + Units.seconds(seconds);
        }

        /** With how coarse it is. */
        public String inFull() {
            return Double.isInfinite(high)
                    ? toString()
                    : this + " (between " + Units.plain(low) + " and " + Units.plain(high) + " s)";
        }
    }

    private final List<Double> bounds;
    private final long[] counts;

    /** @param counts of each bucket alone, one more than there are bounds; the caller gives the array up */
    public Buckets(List<Double> bounds, long[] counts) {
        this.bounds = bounds;
        this.counts = counts;
    }

    /** From counts up to each bound. As in Prometheus, it needs an infinite bound, and a count that falls is raised. */
    static Buckets ofCumulative(NavigableMap<Double, Double> upTo) {
        if (upTo.size() < 2 || !upTo.containsKey(Double.POSITIVE_INFINITY)) {
            return NONE;
        }
        long[] counts = new long[upTo.size()];
        long below = 0;
        int bucket = 0;
        for (double total : upTo.values()) {
            counts[bucket] = Math.max(0, Math.round(total) - below);
            below += counts[bucket++];
        }
        return new Buckets(List.copyOf(upTo.headMap(Double.POSITIVE_INFINITY).keySet()), counts);
    }

    public static Buckets counting(List<Double> bounds, DoubleStream seconds) {
        long[] counted = new long[bounds.size() + 1];
        seconds.forEach(value -> counted[bucketOf(bounds, value)]++);
        return new Buckets(bounds, counted);
    }

    public List<Double> bounds() {
        return bounds;
    }

    public long count(int bucket) {
        return counts[bucket];
    }

    public long total() {
        long total = 0;
        for (long count : counts) {
            total += count;
        }
        return total;
    }

    /** Where the bounds differ, only those that both have are kept, so that no count is guessed. */
    public Buckets plus(Buckets other) {
        if (other.bounds.isEmpty() || (other.total() == 0 && !bounds.isEmpty())) {
            return this;
        }
        if (total() == 0) {
            return other;
        }
        if (!bounds.equals(other.bounds)) {
            List<Double> shared =
                    bounds.stream().filter(Set.copyOf(other.bounds)::contains).toList();
            return within(shared).combine(other.within(shared), 1);
        }
        return combine(other, 1);
    }

    /** What has been added since an earlier reading of the same process. */
    Buckets since(Buckets earlier) {
        if (bounds.equals(earlier.bounds)) {
            return combine(earlier, -1);
        }
        // Some servers show a histogram only once it has a value.
        return earlier.bounds.isEmpty() ? this : NONE;
    }

    /** Prometheus's estimate, which takes values to be spread evenly inside a bucket. Empty with no values. */
    public Optional<Percentile> percentile(double share) {
        double rank = share * total();
        long below = 0;
        for (int i = 0; i < counts.length && !bounds.isEmpty(); below += counts[i++]) {
            if (counts[i] > 0 && below + counts[i] >= rank) {
                double low = i == 0 ? 0 : bounds.get(i - 1);
                return Optional.of(
                        i == bounds.size()
                                ? new Percentile(low, low, Double.POSITIVE_INFINITY)
                                : new Percentile(
                                        low + (bounds.get(i) - low) * (rank - below) / counts[i], low, bounds.get(i)));
            }
        }
        return Optional.empty();
    }

    /** How many certainly took longer. Those in a bucket that straddles the limit are left out. */
    public long above(double seconds) {
        return IntStream.range(1, counts.length)
                .filter(i -> bounds.get(i - 1) >= seconds)
                .mapToLong(i -> counts[i])
                .sum();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Buckets that && bounds.equals(that.bounds) && Arrays.equals(counts, that.counts);
    }

    @Override
    public int hashCode() {
        return 31 * bounds.hashCode() + Arrays.hashCode(counts);
    }

    private Buckets combine(Buckets other, int sign) {
        long[] combined = new long[counts.length];
        Arrays.setAll(combined, i -> Math.max(0, counts[i] + sign * other.counts[i]));
        return new Buckets(bounds, combined);
    }

    private Buckets within(List<Double> fewer) {
        long[] merged = new long[fewer.size() + 1];
        for (int i = 0; i < counts.length; i++) {
            merged[i == bounds.size() ? fewer.size() : bucketOf(fewer, bounds.get(i))] += counts[i];
        }
        return new Buckets(fewer, merged);
    }

    public static int bucketOf(List<Double> bounds, double value) {
        int found = Collections.binarySearch(bounds, value);
        return found >= 0 ? found : -found - 1;
    }
}
