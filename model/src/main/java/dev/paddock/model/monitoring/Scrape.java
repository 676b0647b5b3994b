package dev.paddock.model.monitoring;

import dev.paddock.model.load.MetricSample;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a replica's own metrics, whichever runtime it is.
 *
 * @param totals its counters since it started, and its levels now
 * @param httpErrors how many requests it has answered with 5xx
 * @param steps a counter that rises while a model works, where the count of tokens rises only as a request ends
 * @param startedAt of its process, in seconds since 1970; null if it does not say
 */
public record Scrape(
        MetricPoint totals,
        long httpErrors,
        long steps,
        @Nullable Double startedAt) {
    private static final String FINISHED = "request_success_total";
    private static final String LATENCY = "e2e_request_latency_seconds";
    private static final String FIRST_TOKEN = "time_to_first_token_seconds";
    private static final String HTTP = "http_requests_total";
    private static final String SGLANG_HTTP = "http_responses_total";
    private static final String STEPS = "n_decode_total";
    private static final String SGLANG_STEPS = "inter_token_latency_seconds_count";
    private static final String START = "process_start_time_seconds";

    /** Above any real count, and low enough that a year of them adds up without overflow. */
    private static final double LARGEST = 1e15;

    private static final int MAX_BUCKETS = 200;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,15}(\\.\\d{1,20})?([eE][-+]?\\d{1,2})?");

    /** Each under the names of vLLM, old and new, SGLang and llama-server. The first that a server has is used. */
    private static final Map<Metric, List<String>> NAMES = Map.of(
            Metric.REQUESTS, List.of(FINISHED, "num_requests_total"),
            Metric.REPLIES, List.of("request_params_n_count"),
            Metric.PROMPT_TOKENS, List.of("prompt_tokens_total"),
            Metric.GENERATED_TOKENS, List.of("generation_tokens_total", "tokens_predicted_total"),
            Metric.LATENCY_MILLIS, List.of(LATENCY + "_sum"),
            Metric.RUNNING, List.of("num_requests_running", "num_running_reqs", "requests_processing"),
            Metric.WAITING, List.of("num_requests_waiting", "num_queue_reqs", "requests_deferred"),
            Metric.CACHE_PERMILLE,
                    List.of("kv_cache_usage_perc", "gpu_cache_usage_perc", "token_usage", "kv_cache_usage_ratio"));

    /** The {@link MetricSample#bare bare} names of all that it reads. */
    public static final Set<String> WANTED = Stream.concat(
                    NAMES.values().stream().flatMap(List::stream),
                    Stream.of(
                            LATENCY + "_bucket",
                            FIRST_TOKEN + "_bucket",
                            HTTP,
                            SGLANG_HTTP,
                            STEPS,
                            SGLANG_STEPS,
                            START))
            .collect(Collectors.toUnmodifiableSet());

    /** Empty if none of them is a model server's. */
    public static Optional<Scrape> of(List<MetricSample> samples) {
        Map<String, List<MetricSample>> byName = samples.stream()
                .filter(sample -> sample.value() >= 0 && sample.value() < LARGEST)
                .collect(Collectors.groupingBy(sample -> MetricSample.bare(sample.name())));
        Function<String, Stream<MetricSample>> named = name -> byName.getOrDefault(name, List.of()).stream();
        MetricPoint totals = MetricPoint.empty(0);
        for (Map.Entry<Metric, List<String>> entry : NAMES.entrySet()) {
            Optional<String> name =
                    entry.getValue().stream().filter(byName::containsKey).findFirst();
            if (name.isPresent()) {
                totals = totals.with(entry.getKey(), total(entry.getKey(), named.apply(name.get())));
            }
        }
        totals = totals.with(buckets(named.apply(LATENCY + "_bucket")), buckets(named.apply(FIRST_TOKEN + "_bucket")));
        if (totals.equals(MetricPoint.empty(0))) {
            return Optional.empty();
        }
        if (byName.containsKey(SGLANG_HTTP)
                || named.apply(FINISHED)
                        .anyMatch(sample -> !sample.label("finished_reason").isEmpty())) {
            totals = totals.with(
                    Metric.ERRORS,
                    sum(named.apply(FINISHED)
                            .filter(sample -> sample.label("finished_reason").equals("error"))));
        }
        return Optional.of(new Scrape(
                totals,
                sum(Stream.of(HTTP, SGLANG_HTTP).flatMap(named).filter(Scrape::isFailedRequest)),
                sum(Stream.of(STEPS, SGLANG_STEPS).flatMap(named)),
                named.apply(START).map(MetricSample::value).min(Double::compare).orElse(null)));
    }

    /** A health route that fails has failed no caller. */
    private static boolean isFailedRequest(MetricSample sample) {
        return (sample.label("status") + sample.label("status_code")).startsWith("5")
                && !sample.label("method").equals("GET")
                && !(sample.label("handler") + sample.label("endpoint")).matches("/(health.*|ping|metrics)");
    }

    /** A server with several engines has a series for each. */
    private static long total(Metric metric, Stream<MetricSample> series) {
        DoubleSummaryStatistics values = series.mapToDouble(MetricSample::value).summaryStatistics();
        return Math.round(
                switch (metric) {
                    case CACHE_PERMILLE -> 1000 * values.getMax();
                    case LATENCY_MILLIS -> 1000 * values.getSum();
                    default -> values.getSum();
                });
    }

    private static long sum(Stream<MetricSample> series) {
        return Math.round(series.mapToDouble(MetricSample::value).sum());
    }

    private static Buckets buckets(Stream<MetricSample> series) {
        var upTo = new TreeMap<Double, Double>();
        series.forEach(sample -> {
            String bound = sample.label("le");
            if (bound.equals("+Inf") || NUMBER.matcher(bound).matches()) {
                upTo.merge(
                        bound.equals("+Inf") ? Double.POSITIVE_INFINITY : Double.parseDouble(bound),
                        sample.value(),
                        Double::sum);
            }
        });
        return upTo.size() > MAX_BUCKETS ? Buckets.NONE : Buckets.ofCumulative(upTo);
    }
}
