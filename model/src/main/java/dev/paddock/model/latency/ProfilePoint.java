package dev.paddock.model.latency;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One batch size of a profile. A figure that a page leaves out is null. */
public record ProfilePoint(
        int batchSize,
        @Nullable Double throughput,
        @Nullable Double mean,
        @Nullable Double p50,
        @Nullable Double p90) {
    /** From a page's {@code latencies}. */
    public static List<ProfilePoint> read(@Nullable Object latencies) {
        var points = new ArrayList<ProfilePoint>();
        for (Object entry : latencies instanceof List<?> list ? list : List.of()) {
            if (entry instanceof Map<?, ?> point && point.get("batch_size") instanceof Number size) {
                points.add(new ProfilePoint(
                        size.intValue(),
                        figure(point, "throughput"),
                        figure(point, "latency_mean"),
                        figure(point, "latency_p50"),
                        figure(point, "latency_p90")));
            }
        }
        return points;
    }

    private static @Nullable Double figure(Map<?, ?> point, String key) {
        return point.get(key) instanceof Number number ? number.doubleValue() : null;
    }
}
