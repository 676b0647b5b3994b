package dev.paddock.model.endpoint;

import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a member has been asked. A request that it failed is an error even if another member then answered.
 *
 * @param micros the latencies of its replies, added up
 */
public record Traffic(long requests, long errors, long micros, Buckets latency) {
    public static final Traffic NONE = new Traffic(0, 0, 0, Buckets.NONE);

    /** From 1 ms to about 10 minutes, each a quarter more than the one before. The store goes by their positions. */
    public static final List<Double> BOUNDS = IntStream.range(0, 60)
            .mapToObj(i -> 0.001 * StrictMath.pow(1.25, i))
            .toList();

    /** From a server's own metrics. */
    public static Traffic of(MetricPoint point) {
        return new Traffic(
                point.orZero(Metric.REQUESTS),
                point.orZero(Metric.ERRORS),
                1000 * point.orZero(Metric.LATENCY_MILLIS),
                point.latency());
    }

    public Traffic plus(Traffic other) {
        return new Traffic(
                requests + other.requests, errors + other.errors, micros + other.micros, latency.plus(other.latency));
    }

    public @Nullable Double errorRatio() {
        return requests == 0 ? null : (double) errors / requests;
    }

    public @Nullable Double latencyAt(double share) {
        return latency.percentile(share).map(Buckets.Percentile::seconds).orElse(null);
    }

    /** It is read from buckets, and so may lie above the slowest request. */
    public String describeLatency(double share) {
        Double seconds = latencyAt(share);
        return seconds == null ? Units.MISSING : "~" + Units.seconds(seconds);
    }
}
