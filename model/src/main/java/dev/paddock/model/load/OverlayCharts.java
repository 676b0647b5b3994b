package dev.paddock.model.load;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.chart.Ruler;
import dev.paddock.model.text.Units;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Charts with a line for each of several rounds or profiles, in the order of their map. */
public final class OverlayCharts {
    private static final int CURVE_POINTS = 100;
    private static final int BINS = 30;

    private OverlayCharts() {}

    /** Throughput against mean latency, with the first profile's budget marked. */
    public static Chart throughput(Map<String, Profile> profiles) {
        double budget = profiles.values().iterator().next().plan().budgetS();
        return new Chart(
                "Throughput",
                new Chart.Axis("Mean latency", Chart.Unit.LATENCY, true),
                new Chart.Axis("Requests/s", Chart.Unit.NUMBER, true),
                lines(
                        profiles,
                        profile -> profile.points().stream()
                                .filter(point -> point.mean() != null && point.throughput() != null)
                                .map(point -> new Chart.Point(
                                        requireNonNull(point.mean()),
                                        requireNonNull(point.throughput()),
                                        "Batch size " + point.batchSize() + ": "
                                                + Units.rate(point.throughput(), "requests") + " at "
                                                + Units.seconds(point.mean())))
                                .toList()),
                List.of(new Chart.Marker(budget, "budget " + Units.plain(budget) + " s")));
    }

    public static Chart percentiles(Map<String, StressRound> rounds) {
        return new Chart(
                "Percentiles",
                new Chart.Axis("Percentile of healthy requests", Chart.Unit.NINES, true),
                new Chart.Axis("Latency", Chart.Unit.LATENCY, false),
                lines(rounds, OverlayCharts::curve),
                List.of());
    }

    /** As shares, so that rounds of any size can be overlaid. */
    public static Chart distribution(Map<String, StressRound> rounds) {
        List<double[]> all = rounds.values().stream()
                .map(OverlayCharts::sorted)
                .filter(sorted -> sorted.length > 0)
                .toList();
        double low = all.stream().mapToDouble(sorted -> sorted[0]).min().orElse(0);
        double high = all.stream().mapToDouble(Histogram::end).max().orElse(0);
        int fewest = all.stream().mapToInt(sorted -> sorted.length).min().orElse(0);
        double width =
                Ruler.roundUp(Math.max(high - low, 1e-3) / Math.clamp(Math.round(2 * Math.sqrt(fewest)), 8, BINS));
        long first = Math.max(0, (long) (low / width) - 1);
        int bins = (int) ((long) (high / width) - first) + 2;
        return new Chart(
                "Distribution",
                new Chart.Axis("Latency", Chart.Unit.LATENCY, false),
                new Chart.Axis("Healthy requests (%)", Chart.Unit.NUMBER, true),
                lines(rounds, round -> {
                    double[] sorted = sorted(round);
                    int[] counts = new int[sorted.length == 0 ? 0 : bins];
                    Arrays.stream(sorted)
                            .forEach(seconds -> counts[(int) Math.min(bins - 1, (long) (seconds / width) - first)]++);
                    return IntStream.range(0, counts.length)
                            .mapToObj(bin -> new Chart.Point(
                                    (first + bin + 0.5) * width,
                                    100.0 * counts[bin] / sorted.length,
                                    Units.count(counts[bin], "request") + ", " + Units.seconds((first + bin) * width)
                                            + (bin == bins - 1
                                                    ? " or more"
                                                    : " to " + Units.seconds((first + bin + 1) * width))))
                            .toList();
                }),
                List.of());
    }

    /** It ends where the samples stop telling percentiles apart. */
    private static List<Chart.Point> curve(StressRound round) {
        double[] sorted = sorted(round);
        double top = Math.max(1, Math.log10(sorted.length));
        int count = Math.min(CURVE_POINTS, 2 * sorted.length);
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    double nines = top * i / (count - 1);
                    double share = BigDecimal.valueOf(1 - Math.pow(10, -nines))
                            .setScale(2 + (int) nines, RoundingMode.HALF_UP)
                            .doubleValue();
                    double seconds = LatencySummary.quantile(sorted, share);
                    return new Chart.Point(
                            Ruler.nines(share), seconds, Ruler.percentile(share) + ": " + Units.seconds(seconds));
                })
                .toList();
    }

    private static double[] sorted(StressRound round) {
        return Sample.seconds(round.healthy()).sorted().toArray();
    }

    private static <T> List<Chart.Series> lines(Map<String, T> sources, Function<T, List<Chart.Point>> points) {
        var series = new ArrayList<Chart.Series>();
        sources.forEach((name, source) -> series.add(
                new Chart.Series(name, Chart.Shape.LINE, Chart.colour(series.size()), points.apply(source))));
        return series;
    }
}
