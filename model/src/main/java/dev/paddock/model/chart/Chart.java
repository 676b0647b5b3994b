package dev.paddock.model.chart;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a chart shows, at no particular size.
 *
 * @param markers values of x that get a labelled line
 */
public record Chart(
        String title, Axis x, Axis y, List<Series> series, List<Marker> markers, List<Highlight> highlights) {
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

    public record Span(double from, double to) {}

    /**
     * @param title with its unit, except for a latency, whose unit depends on its range
     * @param span null to fit the values
     * @param labels of the values 0, 1, 2 and so on, in place of numbers
     */
    public record Axis(
            String title,
            Unit unit,
            boolean fromZero,
            @Nullable Span span,
            List<String> labels) {
        public Axis(String title, Unit unit, boolean fromZero) {
            this(title, unit, fromZero, null, List.of());
        }

        public static Axis time(Span span) {
            return new Axis("", Unit.TIME, false, span, List.of());
        }

        public static Axis labelled(String title, List<String> labels) {
            return new Axis(title, Unit.COUNT, true, new Span(0, labels.size() - 1), labels);
        }
    }

    public enum Shape {
        BARS,
        LINE,
        /** A line with no dots, which breaks at each {@link Point#gap}. */
        TRACE,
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

        public static Point gap(double x) {
            return new Point(x, Double.NaN, "");
        }
    }

    public record Marker(double x, String label) {}

    /** A moment or a stretch of x, drawn behind the series in a style class of its own. */
    public record Highlight(Span span, String style, String tip) {}

    public static final String FAILED = "colour-failed";
    public static final String LIMIT = "colour-limit";

    public Chart(String title, Axis x, Axis y, List<Series> series, List<Marker> markers) {
        this(title, x, y, series, markers, List.of());
    }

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
