package dev.paddock.model.monitoring.serving;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A server's own latency histogram, beside its stress check counted into the same buckets. */
public final class LatencyComparison {
    public static final String TITLE = "Latency histogram";

    private LatencyComparison() {}

    /** @param stress null if it has had no check */
    public static Chart chart(Buckets live, @Nullable StressRound stress) {
        Buckets checked = Buckets.counting(
                live.bounds(),
                stress == null || live.bounds().isEmpty() ? DoubleStream.empty() : Sample.seconds(stress.healthy()));
        List<Integer> used = IntStream.rangeClosed(0, live.bounds().size())
                .filter(i -> live.count(i) + checked.count(i) > 0)
                .boxed()
                .toList();
        int first = used.isEmpty() ? 0 : used.getFirst();
        int last = used.isEmpty() ? 0 : used.getLast();
        List<String> edges = IntStream.rangeClosed(first, last + 1)
                .mapToObj(i -> edge(live, i))
                .toList();
        double width = checked.total() > 0 ? 0.45 : 0.9;
        return new Chart(
                TITLE,
                Chart.Axis.labelled("The server's buckets (s)", edges),
                new Chart.Axis("% of requests", Chart.Unit.NUMBER, true),
                List.of(
                        bars("this range", 0, live, first, last, width),
                        bars("stress check", 1, checked, first, last, width)),
                List.of());
    }

    private static Chart.Series bars(String name, int place, Buckets buckets, int first, int last, double width) {
        return new Chart.Series(
                name,
                Chart.Shape.BARS,
                Chart.colour(place),
                IntStream.rangeClosed(first, last)
                        .filter(i -> buckets.count(i) > 0)
                        .mapToObj(i -> {
                            double left = i - first + 0.05 + place * width;
                            return new Chart.Point(
                                    left,
                                    100.0 * buckets.count(i) / buckets.total(),
                                    left + width,
                                    0,
                                    Units.count(buckets.count(i), "request") + " of " + name + ", " + edge(buckets, i)
                                            + " to " + edge(buckets, i + 1) + " s");
                        })
                        .toList());
    }

    private static String edge(Buckets buckets, int index) {
        return index == 0
                ? "0"
                : index > buckets.bounds().size()
                        ? "∞"
                        : Units.plain(buckets.bounds().get(index - 1)).toString();
    }
}
