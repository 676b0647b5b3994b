package dev.paddock.model.load;

import static java.util.Objects.requireNonNullElse;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One look at a server's own metrics. What it does not offer is null.
 *
 * @param second since the round began
 * @param cacheUsed the share of its KV cache
 * @param prefixQueries a counter, like those after it
 */
public record ServerReading(
        double second,
        @Nullable Double running,
        @Nullable Double waiting,
        @Nullable Double cacheUsed,
        @Nullable Double prefixQueries,
        @Nullable Double prefixHits,
        @Nullable Double preemptions,
        @Nullable Double finished) {
    /** The {@link MetricSample#bare bare} names of all that it reads. */
    public static final Set<String> WANTED = Set.of(
            "num_requests_running",
            "requests_processing",
            "num_requests_waiting",
            "requests_deferred",
            "kv_cache_usage_perc",
            "gpu_cache_usage_perc",
            "kv_cache_usage_ratio",
            "prefix_cache_queries_total",
            "gpu_prefix_cache_queries_total",
            "prefix_cache_hits_total",
            "gpu_prefix_cache_hits_total",
            "num_preemptions_total",
            "request_success_total");

    /** Under old names or new. Empty if there is nothing that Paddock knows. */
    public static Optional<ServerReading> of(double second, List<MetricSample> samples) {
        Map<String, DoubleSummaryStatistics> series = samples.stream()
                .collect(Collectors.groupingBy(
                        sample -> MetricSample.bare(sample.name()), Collectors.summarizingDouble(MetricSample::value)));
        // A server with several engines has a series for each.
        var reading = new ServerReading(
                second,
                first(series, DoubleSummaryStatistics::getSum, "num_requests_running", "requests_processing"),
                first(series, DoubleSummaryStatistics::getSum, "num_requests_waiting", "requests_deferred"),
                first(
                        series,
                        DoubleSummaryStatistics::getMax,
                        "kv_cache_usage_perc",
                        "gpu_cache_usage_perc",
                        "kv_cache_usage_ratio"),
                first(
                        series,
                        DoubleSummaryStatistics::getSum,
                        "prefix_cache_queries_total",
                        "gpu_prefix_cache_queries_total"),
                first(
                        series,
                        DoubleSummaryStatistics::getSum,
                        "prefix_cache_hits_total",
                        "gpu_prefix_cache_hits_total"),
                first(series, DoubleSummaryStatistics::getSum, "num_preemptions_total"),
                first(series, DoubleSummaryStatistics::getSum, "request_success_total"));
        return Optional.of(reading)
                .filter(_ -> !reading.equals(new ServerReading(second, null, null, null, null, null, null, null)));
    }

    /** Running or waiting. */
    public double inHand() {
        return requireNonNullElse(running, 0.0) + requireNonNullElse(waiting, 0.0);
    }

    private static @Nullable Double first(
            Map<String, DoubleSummaryStatistics> series,
            ToDoubleFunction<DoubleSummaryStatistics> combine,
            String... names) {
        return Stream.of(names)
                .map(series::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(combine::applyAsDouble)
                .orElse(null);
    }
}
