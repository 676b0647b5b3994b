package dev.paddock.model.load;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The charts of one round. None has more than a few hundred points, however many samples there are. */
public final class RoundCharts {
    private static final List<Integer> MARKED = List.of(50, 90, 99);
    private static final int MAX_DOTS = 400;
    private static final int WINDOWS = 100;
    private static final Chart.Axis TIME = new Chart.Axis("Time since the round began (s)", Chart.Unit.NUMBER, true);

    private RoundCharts() {}

    /** In the order of a chooser. The server's queue is there only if it offers metrics. */
    public static List<Chart> of(StressRound round) {
        var charts = new ArrayList<>(List.of(
                histogram(round), OverlayCharts.percentiles(Map.of("healthy requests", round)), overTime(round)));
        Optional.ofNullable(round.conditions())
                .map(Conditions::server)
                .filter(readings -> readings.size() > 1)
                .map(RoundCharts::queue)
                .ifPresent(charts::add);
        return charts;
    }

    /** Failures are stacked on top. */
    static Chart histogram(StressRound round) {
        var healthy = new ArrayList<Chart.Point>();
        var failed = new ArrayList<Chart.Point>();
        var markers = new ArrayList<Chart.Marker>();
        var title = new StringBuilder("Latency");
        Histogram.of(round.samples()).ifPresent(histogram -> {
            for (Histogram.Bin bin : histogram.bins()) {
                String range = Units.seconds(bin.from()) + (bin.open() ? " or more" : " to " + Units.seconds(bin.to()));
                healthy.add(new Chart.Point(
                        bin.from(),
                        bin.healthy(),
                        bin.from() + histogram.binWidth(),
                        0,
                        Units.number(bin.healthy()) + " healthy, " + range));
                failed.add(new Chart.Point(
                        bin.from(),
                        bin.count(),
                        bin.from() + histogram.binWidth(),
                        bin.healthy(),
                        Units.number(bin.failed()) + " failed, " + range));
            }
            double end = histogram.bins().getLast().from() + histogram.binWidth();
            // A page's figure may lie beyond the requests that it timed.
            round.summary()
                    .ifPresent(summary -> MARKED.forEach(rank -> markers.add(new Chart.Marker(
                            Math.clamp(
                                    summary.percentile(rank),
                                    histogram.bins().getFirst().from(),
                                    end),
                            "p" + rank + " " + Units.seconds(summary.percentile(rank))
                                    + (summary.percentile(rank) > end ? " →" : "")))));
            title.append(histogram.bins().getLast().open() ? ", with all slower in the last bar" : "");
        });
        return new Chart(
                "Histogram",
                new Chart.Axis(title.toString(), Chart.Unit.LATENCY, false),
                new Chart.Axis("Requests", Chart.Unit.COUNT, true),
                List.of(bars("healthy", Chart.colour(0), healthy), bars("failed", Chart.FAILED, failed)),
                markers);
    }

    private static Chart.Series bars(String name, String colour, List<Chart.Point> bars) {
        return new Chart.Series(
                name,
                Chart.Shape.BARS,
                colour,
                bars.stream().filter(bar -> bar.y() > bar.base()).toList());
    }

    private static Chart overTime(StressRound round) {
        Optional<Instant> start = round.start();
        ToDoubleFunction<Sample> time =
                sample -> start.isPresent() ? sample.secondsAfter(start.get()) : sample.request();
        Map<Boolean, List<Sample>> byHealth = round.samples().stream()
                .filter(sample -> sample.latencySeconds() != null)
                .collect(Collectors.partitioningBy(Sample::ok));
        List<Sample> healthy = requireNonNull(byHealth.get(true));
        List<Sample> failed = requireNonNull(byHealth.get(false));
        var series = new ArrayList<Chart.Series>();
        if (round.samples().size() <= MAX_DOTS) {
            Function<Sample, Chart.Point> dot = sample -> new Chart.Point(
                    time.applyAsDouble(sample), requireNonNull(sample.latencySeconds()), sample.describe());
            series.add(new Chart.Series(
                    "healthy",
                    Chart.Shape.DOTS,
                    Chart.colour(0),
                    healthy.stream().map(dot).toList()));
            series.add(new Chart.Series(
                    "failed",
                    Chart.Shape.DOTS,
                    Chart.FAILED,
                    failed.stream().map(dot).toList()));
        } else {
            double window = Math.max(
                    1e-3, round.samples().stream().mapToDouble(time).max().orElseThrow() / WINDOWS);
            SortedMap<Double, double[]> windows = windows(healthy, time, window);
            series.add(new Chart.Series("p50", Chart.Shape.LINE, Chart.colour(0), quantiles(windows, 0.5, "p50")));
            series.add(new Chart.Series("p95", Chart.Shape.LINE, Chart.colour(1), quantiles(windows, 0.95, "p95")));
            series.add(new Chart.Series(
                    "slowest", Chart.Shape.DOTS, Chart.colour(2), quantiles(windows, 1, "The slowest")));
            series.add(new Chart.Series(
                    "failed",
                    Chart.Shape.DOTS,
                    Chart.FAILED,
                    quantiles(windows(failed, time, window), 0.5, "Failed, p50")));
        }
        return new Chart(
                "Over time",
                start.isPresent() ? TIME : new Chart.Axis("Request", Chart.Unit.COUNT, true),
                new Chart.Axis("Latency", Chart.Unit.LATENCY, true),
                series,
                List.of());
    }

    /** Sorted latencies, by the start of their window. */
    private static SortedMap<Double, double[]> windows(
            List<Sample> samples, ToDoubleFunction<Sample> time, double window) {
        return samples.stream()
                .collect(Collectors.groupingBy(
                        sample -> window * Math.min(WINDOWS - 1, Math.floor(time.applyAsDouble(sample) / window)),
                        TreeMap::new,
                        Collectors.collectingAndThen(
                                Collectors.toList(),
                                some -> Sample.seconds(some).sorted().toArray())));
    }

    private static List<Chart.Point> quantiles(SortedMap<Double, double[]> windows, double share, String name) {
        return windows.entrySet().stream()
                .map(window -> {
                    double seconds = LatencySummary.quantile(window.getValue(), share);
                    return new Chart.Point(
                            window.getKey(),
                            seconds,
                            name + " of " + Units.count(window.getValue().length, "request") + ": "
                                    + Units.seconds(seconds));
                })
                .toList();
    }

    private static Chart queue(List<ServerReading> readings) {
        return new Chart(
                "Server's queue",
                TIME,
                new Chart.Axis("Requests", Chart.Unit.COUNT, true),
                List.of(
                        gauge("running", 0, readings, ServerReading::running),
                        gauge("waiting", 1, readings, ServerReading::waiting)),
                List.of());
    }

    private static Chart.Series gauge(
            String name, int colour, List<ServerReading> readings, Function<ServerReading, @Nullable Double> value) {
        return new Chart.Series(
                name,
                Chart.Shape.LINE,
                Chart.colour(colour),
                readings.stream()
                        .flatMap(reading -> Stream.ofNullable(value.apply(reading))
                                .map(count -> new Chart.Point(
                                        reading.second(),
                                        count,
                                        Math.round(count) + " " + name
                                                + (reading.cacheUsed() == null
                                                        ? ""
                                                        : ", KV cache " + Units.percent(reading.cacheUsed())
                                                                + " full"))))
                        .toList());
    }
}
