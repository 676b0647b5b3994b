package dev.paddock.model.monitoring;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one replica or one deployment did in one step of time. A metric that was not read is missing, and is not zero. */
@SuppressWarnings("EnumOrdinal") // A month of charts holds too many of these for a map in each.
public final class MetricPoint {
    /** The seconds between two readings. */
    public static final int TICK = 15;

    public static final long MISSING = -1;

    private final long time;
    private final long[] values;
    private final Buckets latency;
    private final Buckets firstToken;

    /**
     * @param time in seconds since 1970
     * @param values in the order of {@link Metric#ALL}; the caller gives the array up
     */
    public MetricPoint(long time, long[] values, Buckets latency, Buckets firstToken) {
        this.time = time;
        this.values = values;
        this.latency = latency;
        this.firstToken = firstToken;
    }

    public static MetricPoint empty(long time) {
        long[] values = new long[Metric.ALL.size()];
        Arrays.fill(values, MISSING);
        return new MetricPoint(time, values, Buckets.NONE, Buckets.NONE);
    }

    /** The start of the step that a time lies in. */
    public static long floor(long time, long step) {
        return time - Math.floorMod(time, step);
    }

    /** Joins those of the same moment, which come from different replicas, and sorts them. */
    public static List<MetricPoint> joinReplicas(Collection<MetricPoint> points) {
        var byTime = new TreeMap<Long, MetricPoint>();
        points.forEach(point -> byTime.merge(point.time, point, (one, other) -> one.merge(other, true)));
        return List.copyOf(byTime.values());
    }

    /** Adds those of one deployment up into longer steps, and sorts them. */
    public static List<MetricPoint> rollUp(Collection<MetricPoint> points, long step) {
        var byTime = new TreeMap<Long, MetricPoint>();
        points.forEach(
                point -> byTime.merge(floor(point.time, step), point.at(floor(point.time, step)), MetricPoint::plus));
        return List.copyOf(byTime.values());
    }

    public static MetricPoint sum(Collection<MetricPoint> points) {
        return points.stream().reduce(MetricPoint::plus).orElseGet(() -> empty(0));
    }

    public long time() {
        return time;
    }

    public Buckets latency() {
        return latency;
    }

    public Buckets firstToken() {
        return firstToken;
    }

    public boolean has(Metric metric) {
        return raw(metric) != MISSING;
    }

    /** {@link #MISSING} if it is. */
    public long raw(Metric metric) {
        return values[metric.ordinal()];
    }

    public long orZero(Metric metric) {
        return Math.max(0, raw(metric));
    }

    public @Nullable Long count(Metric metric) {
        return has(metric) ? raw(metric) : null;
    }

    /** Null if either is missing, or the divisor is zero. */
    public @Nullable Double ratio(Metric metric, Metric per) {
        return has(metric) && raw(per) > 0 ? (double) raw(metric) / raw(per) : null;
    }

    public @Nullable Double perSecond(Metric metric) {
        return ratio(metric, Metric.SECONDS);
    }

    public @Nullable Double errorRatio() {
        return ratio(Metric.ERRORS, Metric.REQUESTS);
    }

    public @Nullable Double latencyAt(double share) {
        return latency.percentile(share).map(Buckets.Percentile::seconds).orElse(null);
    }

    public MetricPoint with(Metric metric, long value) {
        long[] changed = values.clone();
        changed[metric.ordinal()] = value;
        return new MetricPoint(time, changed, latency, firstToken);
    }

    public MetricPoint with(Buckets newLatency, Buckets newFirstToken) {
        return new MetricPoint(time, values, newLatency, newFirstToken);
    }

    public MetricPoint at(long newTime) {
        return new MetricPoint(newTime, values, latency, firstToken);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MetricPoint that
                && time == that.time
                && Arrays.equals(values, that.values)
                && latency.equals(that.latency)
                && firstToken.equals(that.firstToken);
    }

    @Override
    public int hashCode() {
        return Objects.hash(time, Arrays.hashCode(values), latency, firstToken);
    }

    @Override
    public String toString() {
        return time + " " + Arrays.toString(values);
    }

    private MetricPoint plus(MetricPoint later) {
        return merge(later, false);
    }

    private MetricPoint merge(MetricPoint other, boolean sameMoment) {
        long[] merged = new long[values.length];
        for (int i = 0; i < merged.length; i++) {
            long mine = values[i];
            long theirs = other.values[i];
            if (mine == MISSING || theirs == MISSING) {
                merged[i] = Math.max(mine, theirs);
            } else {
                merged[i] = sameMoment ? Metric.ALL.get(i).acrossReplicas.applyAsLong(mine, theirs) : mine + theirs;
            }
        }
        return new MetricPoint(time, merged, latency.plus(other.latency), firstToken.plus(other.firstToken));
    }
}
