package dev.paddock.model.chart;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/**
 * What a chart shows, at no particular size.
 *
 * @param markers values of x that get a labelled line
 */
public record Chart(String title, Axis x, Axis y, List<Series> series, List<Marker> markers) {
    public enum Unit {
        /** Seconds, shown as milliseconds where all are below one. */
        LATENCY,
        COUNT,
        NUMBER,
        /** 0 for p0, 1 for p90, 2 for p99, so that the tail gets as much room as the rest. */
        NINES,
        /** Seconds since 1970 on a clock in the reader's zone, from {@link #time}. */
        TIME
    }

    /** @param title with its unit, except for a latency, whose unit depends on its range */
    public record Axis(String title, Unit unit, boolean fromZero) {}

    public enum Shape {
        BARS,
        LINE,
        DOTS,
        /** A line that holds each value until the next. */
        STEPS,
        /** The same for the area between each point and its {@code base}. */
        BAND
    }

    /** @param colour a style class, from {@link #colour} or {@link #FAILED} */
    public record Series(String name, Shape shape, String colour, List<Point> points) {}

    /** A bar reaches from this corner to {@code toX} and down to {@code base}. */
    public record Point(double x, double y, double toX, double base, String tip) {
        public Point(double x, double y, String tip) {
            this(x, y, x, y, tip);
        }
    }

    public record Marker(double x, String label) {}

    public static final String FAILED = "colour-failed";

    public Chart {
        series = series.stream().filter(one -> !one.points.isEmpty()).toList();
    }

    /** The style class of the first, second or a later series. */
    public static String colour(int index) {
        return "colour-" + index;
    }

    public static double time(Instant instant, ZoneId zone) {
        return instant.atZone(zone).toLocalDateTime().toInstant(ZoneOffset.UTC).toEpochMilli() / 1000.0;
    }
}
