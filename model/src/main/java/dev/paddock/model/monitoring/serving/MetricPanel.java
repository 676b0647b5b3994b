package dev.paddock.model.monitoring.serving;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.text.Units;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The charts of a deployment over time, in the order in which they are shown. */
public enum MetricPanel {
    REQUESTS("Requests and errors", "Per second"),
    LATENCY("Latency", ""),
    FIRST_TOKEN("First token", ""),
    QUEUE("Running and waiting", "Requests"),
    CACHE("KV cache", "% used"),
    TOKENS("Tokens", "Per second"),
    REPLICAS("Replicas", "Replicas"),
    PROBE("Paddock's probe", ""),
    GPU("GPU utilization", "% busy"),
    GPU_MEMORY("GPU memory", "GiB on each");

    private record Line(String name, String colour, Function<MetricPoint, @Nullable Double> value) {}

    private final String title;

    /** Empty for a time, whose unit depends on its range. */
    private final String unit;

    MetricPanel(String title, String unit) {
        this.title = title;
        this.unit = unit;
    }

    public String title() {
        return title;
    }

    /** Those that need DCGM are left out where there is none. */
    public boolean appliesTo(MetricHistory history) {
        return (this != GPU && this != GPU_MEMORY) || history.total().has(Metric.GPU_READINGS);
    }

    /** @param offset of the reader's clock, which is one for the whole range so that no hour is drawn twice */
    public Chart chart(MetricHistory history, ZoneOffset offset) {
        var series = new ArrayList<>(lines().stream()
                .map(line ->
                        new Chart.Series(line.name(), Chart.Shape.TRACE, line.colour(), trace(history, line, offset)))
                .toList());
        var span = new Chart.Span(
                Chart.time(history.range().from(), offset),
                Chart.time(history.range().to(), offset));
        if (this == LATENCY && history.total().latency().total() > 0) {
            series.add(new Chart.Series(
                    "budget",
                    Chart.Shape.TRACE,
                    Chart.LIMIT,
                    List.of(
                            new Chart.Point(span.from(), history.budgetS(), ""),
                            new Chart.Point(span.to(), history.budgetS(), ""))));
        }
        return new Chart(
                title,
                Chart.Axis.time(span),
                new Chart.Axis(
                        unit.isEmpty() ? "Time" : unit,
                        unit.isEmpty() ? Chart.Unit.LATENCY : this == REPLICAS ? Chart.Unit.COUNT : Chart.Unit.NUMBER,
                        true),
                series,
                List.of(),
                highlights(history, offset));
    }

    /** Its figures for one point, or for the total. */
    public String readout(MetricPoint point) {
        return lines().stream()
                .flatMap(line ->
                        Stream.ofNullable(line.value().apply(point)).map(value -> line.name() + " " + figure(value)))
                .collect(joining(" · "));
    }

    /** Why it shows nothing. */
    public String absence(MetricHistory history) {
        MetricPoint total = history.total();
        if (!total.has(Metric.SECONDS) || this == PROBE || this == REPLICAS) {
            return "not read in this range";
        }
        Buckets buckets = this == LATENCY ? total.latency() : this == FIRST_TOKEN ? total.firstToken() : Buckets.NONE;
        return buckets.bounds().isEmpty() ? "not reported by this server" : "no requests in this range";
    }

    private String figure(double value) {
        return switch (this) {
            case LATENCY, FIRST_TOKEN, PROBE -> Units.seconds(value);
            case REQUESTS, TOKENS -> Units.rate(value, "");
            case CACHE, GPU -> Units.percent(value / 100);
            case GPU_MEMORY -> Units.rate(value) + " GiB";
            case QUEUE, REPLICAS -> Units.plain(Math.round(10 * value) / 10.0).toString();
        };
    }

    private List<Line> lines() {
        return switch (this) {
            case REQUESTS ->
                List.of(
                        new Line("requests", Chart.colour(0), point -> point.perSecond(Metric.REQUESTS)),
                        new Line("errors", Chart.FAILED, point -> point.perSecond(Metric.ERRORS)));
            case LATENCY -> percentiles(MetricPoint::latency, 50, 95, 99);
            case FIRST_TOKEN -> percentiles(MetricPoint::firstToken, 50, 95);
            case QUEUE ->
                List.of(
                        ratio("running", 0, Metric.RUNNING, Metric.READINGS, 1),
                        ratio("waiting", 1, Metric.WAITING, Metric.READINGS, 1));
            case CACHE -> List.of(ratio("fullest replica", 0, Metric.CACHE_PERMILLE, Metric.READINGS, 10));
            case TOKENS ->
                List.of(
                        ratio("generated", 0, Metric.GENERATED_TOKENS, Metric.SECONDS, 1),
                        ratio("prompt", 1, Metric.PROMPT_TOKENS, Metric.SECONDS, 1));
            case REPLICAS ->
                List.of(
                        ratio("wanted", 1, Metric.DESIRED, Metric.LOOKS, 1),
                        ratio("ready", 0, Metric.READY, Metric.LOOKS, 1));
            case PROBE -> List.of(ratio("health route", 0, Metric.PROBE_MILLIS, Metric.PROBES, 1000));
            case GPU -> List.of(ratio("mean", 0, Metric.GPU_PERCENT, Metric.GPU_READINGS, 1));
            case GPU_MEMORY -> List.of(ratio("mean", 0, Metric.GPU_MEBIBYTES, Metric.GPU_READINGS, 1024));
        };
    }

    private static Line ratio(String name, int colour, Metric metric, Metric per, double divisor) {
        return new Line(name, Chart.colour(colour), point -> MetricHistory.scaled(point.ratio(metric, per), divisor));
    }

    private static List<Line> percentiles(Function<MetricPoint, Buckets> buckets, int... ranks) {
        return IntStream.range(0, ranks.length)
                .mapToObj(i -> new Line(
                        "p" + ranks[i],
                        Chart.colour(i),
                        point -> buckets.apply(point)
                                .percentile(ranks[i] / 100.0)
                                .map(Buckets.Percentile::seconds)
                                .orElse(null)))
                .toList();
    }

    private static List<Chart.Point> trace(MetricHistory history, Line line, ZoneOffset offset) {
        var trace = new ArrayList<Chart.Point>();
        long last = 0;
        for (MetricPoint point : history.points()) {
            Double value = line.value().apply(point);
            if (value != null) {
                double x = (double) Math.clamp(
                                point.time(),
                                history.range().from().getEpochSecond(),
                                history.range().to().getEpochSecond())
                        + offset.getTotalSeconds();
                if (!trace.isEmpty() && point.time() - last > history.step()) {
                    trace.add(Chart.Point.gap(x));
                }
                trace.add(new Chart.Point(x, value, ""));
                last = point.time();
            }
        }
        return trace;
    }

    private static List<Chart.Highlight> highlights(MetricHistory history, ZoneOffset offset) {
        return Stream.concat(
                        history.tests().stream()
                                .map(test -> new Chart.Highlight(
                                        new Chart.Span(Chart.time(test.from(), offset), Chart.time(test.to(), offset)),
                                        "test-traffic",
                                        "Paddock's own test traffic")),
                        history.markers().stream()
                                .map(marker -> new Chart.Highlight(
                                        new Chart.Span(
                                                Chart.time(marker.at(), offset), Chart.time(marker.at(), offset)),
                                        "event-" + Units.word(marker.type()),
                                        Units.timestamp(marker.at(), offset) + "  " + marker.text())))
                .toList();
    }
}
