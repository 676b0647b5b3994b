package dev.paddock.model.rating;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** A rating as it stood at one time. */
public record RatingPoint(Instant at, double elo, double margin, long battles) {
    private static final double GROWTH = Math.log(1.02);

    /** One point is kept for every 2% more battles, so that a model's history stays under a thousand points. */
    public static int step(long battles) {
        return (int) (Math.log((double) battles) / GROWTH);
    }

    /** A rating over time, in the band of its interval. */
    public static Chart chart(List<RatingPoint> history, ZoneId zone) {
        List<Chart.Point> band = history.stream()
                .map(point -> {
                    double x = Chart.time(point.at, zone);
                    return new Chart.Point(x, point.elo + point.margin, x, point.elo - point.margin, "");
                })
                .toList();
        List<Chart.Point> line = history.stream()
                .map(point -> new Chart.Point(
                        Chart.time(point.at, zone),
                        point.elo,
                        Math.round(point.elo) + " ± " + Math.round(point.margin) + " over "
                                + Units.count(point.battles, "battle") + ", " + Units.timestamp(point.at, zone)))
                .toList();
        return new Chart(
                "Rating over time",
                new Chart.Axis("Time", Chart.Unit.TIME, false),
                new Chart.Axis("Rating over time (Elo)", Chart.Unit.COUNT, false),
                List.of(
                        new Chart.Series("95% interval", Chart.Shape.BAND, Chart.colour(0), band),
                        new Chart.Series("rating", Chart.Shape.STEPS, Chart.colour(0), line)),
                List.of());
    }
}
