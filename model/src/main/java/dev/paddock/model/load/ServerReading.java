package dev.paddock.model.load;

import static java.util.Objects.requireNonNullElse;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    private static final Pattern SERIES = Pattern.compile(
            "(?:vllm|llamacpp|paddock):(\\w+)(?:\\{.*})?\\s+(-?[\\d.]+(?:[eE][-+]?\\d+)?)(?:\\s+\\d+)?\\s*");

    /** From Prometheus's text format, under old names or new. Empty if it has nothing that Paddock knows. */
    public static Optional<ServerReading> parse(double second, String text) {
        var series = new HashMap<String, DoubleSummaryStatistics>();
        text.lines().map(SERIES::matcher).filter(Matcher::matches).forEach(line -> {
            try {
                double value = Double.parseDouble(line.group(2));
                if (Double.isFinite(value)) {
                    series.computeIfAbsent(line.group(1), _ -> new DoubleSummaryStatistics())
                            .accept(value);
                }
            } catch (NumberFormatException e) {
                // Such a line is as good as absent.
            }
        });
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
