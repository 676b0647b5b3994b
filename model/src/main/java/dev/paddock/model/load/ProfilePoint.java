package dev.paddock.model.load;

import dev.paddock.model.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.jspecify.annotations.Nullable;

/**
 * One batch size of a profile. A figure that a page leaves out is null.
 *
 * @param meanError the standard error of the mean
 */
public record ProfilePoint(
        int batchSize,
        @Nullable Double throughput,
        @Nullable Double mean,
        @Nullable Double p50,
        @Nullable Double p90,
        @Nullable Double meanError) {
    /**
     * From a round with no failure.
     *
     * @param filling how many of its first requests met a server that was not full yet. They count towards the throughput only.
     */
    public static ProfilePoint of(StressRound round, int filling) {
        List<Sample> steady = round.samples().subList(filling, round.samples().size());
        LatencySummary summary = LatencySummary.of(steady).orElseThrow();
        // Requests that are in flight together share their fate, so each wave of them counts as one observation.
        double waves = (double) steady.size() / round.concurrency();
        return new ProfilePoint(
                round.concurrency(),
                LoadFigures.of(round).throughput(),
                summary.mean(),
                summary.percentile(50),
                summary.percentile(90),
                waves < 2
                        ? null
                        : StandardDeviation.of(Sample.seconds(steady).toArray()).getAsDouble() / Math.sqrt(waves));
    }

    /** From a page's {@code latencies}. */
    static List<ProfilePoint> read(@Nullable Object latencies) {
        var points = new ArrayList<ProfilePoint>();
        for (Object entry : latencies instanceof List<?> list ? list : List.of()) {
            if (entry instanceof Map<?, ?> point && point.get("batch_size") instanceof Number size) {
                points.add(new ProfilePoint(
                        size.intValue(),
                        figure(point, "throughput"),
                        figure(point, "latency_mean"),
                        figure(point, "latency_p50"),
                        figure(point, "latency_p90"),
                        null));
            }
        }
        return points;
    }

    /** As an entry of a page's {@code latencies}. */
    public Map<String, @Nullable Object> toDocument() {
        var entry = new LinkedHashMap<String, @Nullable Object>();
        entry.put("batch_size", batchSize);
        entry.put("throughput", throughput);
        entry.put("latency_mean", mean);
        entry.put("latency_p50", p50);
        entry.put("latency_p90", p90);
        return entry;
    }

    /** For people, under {@link Profile#COLUMNS}. */
    public List<String> cells() {
        return List.of(
                String.valueOf(batchSize),
                Units.fraction(throughput),
                Units.seconds(mean),
                Units.seconds(p50),
                Units.seconds(p90));
    }

    private static @Nullable Double figure(Map<?, ?> point, String key) {
        return point.get(key) instanceof Number number && Double.isFinite(number.doubleValue())
                ? number.doubleValue()
                : null;
    }
}
