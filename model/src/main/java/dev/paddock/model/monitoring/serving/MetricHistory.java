package dev.paddock.model.monitoring.serving;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A deployment's metrics over a range.
 *
 * @param submission null for a watched one
 * @param step the seconds between two points; a longer distance is a gap
 * @param total of the whole range
 * @param tests when Paddock sent it traffic of its own
 */
public record MetricHistory(
        DeploymentKey key,
        @Nullable SubmissionId submission,
        TimeRange range,
        long step,
        List<MetricPoint> points,
        MetricPoint total,
        double budgetS,
        List<Marker> markers,
        List<TimeRange> tests) {
    public record Marker(Instant at, Type type, String text) {
        public enum Type {
            DEPLOYED,
            SCALED,
            RESTARTED,
            ALERT
        }
    }

    /** What the points themselves show of restarts and scaling. */
    public static List<Marker> markersIn(List<MetricPoint> points) {
        var markers = new ArrayList<Marker>();
        Double before = null;
        for (MetricPoint point : points) {
            Instant at = Instant.ofEpochSecond(point.time());
            if (point.orZero(Metric.RESTARTS) > 0) {
                markers.add(new Marker(at, Marker.Type.RESTARTED, Units.count(point.raw(Metric.RESTARTS), "restart")));
            }
            Double desired = point.ratio(Metric.DESIRED, Metric.LOOKS);
            // The mean of a step in which it was scaled lies between the two numbers.
            if (desired != null && desired == Math.rint(desired)) {
                if (before != null && desired.doubleValue() != before.doubleValue()) {
                    markers.add(new Marker(
                            at, Marker.Type.SCALED, "Scaled to " + Units.count(Math.round(desired), "replica")));
                }
                before = desired;
            }
        }
        return markers;
    }

    /** Empty in a gap. */
    public Optional<MetricPoint> at(Instant time) {
        return points.stream()
                .filter(point -> Math.abs(point.time() - time.getEpochSecond()) <= step / 2.0)
                .findFirst();
    }

    public boolean tested(MetricPoint point) {
        return tests.stream()
                .anyMatch(test -> test.from().getEpochSecond() < point.time() + step
                        && test.to().getEpochSecond() >= point.time());
    }

    /** Says whether its requests are candidates or replies. */
    public String counting() {
        Double perReply = total.ratio(Metric.REQUESTS, Metric.REPLIES);
        if (perReply == null) {
            return "Requests are as the server counts them, which may be one for each candidate of a reply.";
        }
        return total.raw(Metric.REQUESTS) - total.orZero(Metric.ERRORS) > total.raw(Metric.REPLIES)
                ? "Requests and latencies are of candidates: " + Units.number(total.raw(Metric.REQUESTS)) + " made "
                        + Units.number(total.raw(Metric.REPLIES)) + " replies."
                : "Each request is one reply.";
    }

    /** The JSON fields and CSV columns of a point. Scripts depend on them: add at the end, and never rename. */
    public Map<String, @Nullable Object> fields(MetricPoint point) {
        var fields = new LinkedHashMap<String, @Nullable Object>();
        fields.put("time", Instant.ofEpochSecond(point.time()).toString());
        fields.putAll(figures(point));
        fields.put("test_traffic", tested(point));
        return fields;
    }

    /** Those that the total has too. */
    public static Map<String, @Nullable Object> figures(MetricPoint point) {
        var fields = new LinkedHashMap<String, @Nullable Object>();
        fields.put("requests", point.count(Metric.REQUESTS));
        fields.put("errors", point.count(Metric.ERRORS));
        fields.put("replies", point.count(Metric.REPLIES));
        fields.put("requests_per_s", point.perSecond(Metric.REQUESTS));
        Stream.of(50, 95, 99).forEach(rank -> fields.put("p" + rank + "_s", point.latencyAt(rank / 100.0)));
        Optional<Buckets.Percentile> p95 = point.latency().percentile(0.95);
        fields.put("p95_low_s", p95.map(Buckets.Percentile::low).orElse(null));
        fields.put(
                "p95_high_s",
                p95.map(Buckets.Percentile::high).filter(Double::isFinite).orElse(null));
        Stream.of(50, 95)
                .forEach(rank -> fields.put(
                        "first_token_p" + rank + "_s",
                        point.firstToken()
                                .percentile(rank / 100.0)
                                .map(Buckets.Percentile::seconds)
                                .orElse(null)));
        fields.put("prompt_tokens", point.count(Metric.PROMPT_TOKENS));
        fields.put("generation_tokens", point.count(Metric.GENERATED_TOKENS));
        fields.put("running", point.ratio(Metric.RUNNING, Metric.READINGS));
        fields.put("waiting", point.ratio(Metric.WAITING, Metric.READINGS));
        fields.put("kv_cache", scaled(point.ratio(Metric.CACHE_PERMILLE, Metric.READINGS), 1000));
        fields.put("ready", point.ratio(Metric.READY, Metric.LOOKS));
        fields.put("restarts", point.count(Metric.RESTARTS));
        fields.put("probe_s", scaled(point.ratio(Metric.PROBE_MILLIS, Metric.PROBES), 1000));
        fields.put("failed_probes", point.count(Metric.FAILED_PROBES));
        fields.put("gpu_utilization", scaled(point.ratio(Metric.GPU_PERCENT, Metric.GPU_READINGS), 100));
        fields.put("gpu_memory_mib", point.ratio(Metric.GPU_MEBIBYTES, Metric.GPU_READINGS));
        fields.put("seconds_counted", point.count(Metric.SECONDS));
        return fields;
    }

    static @Nullable Double scaled(@Nullable Double value, double divisor) {
        return value == null ? null : value / divisor;
    }
}
