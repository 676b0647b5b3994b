package dev.paddock.model.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Turns a chart into shapes for one size. */
public final class ChartLayout {
    private static final double LEFT = 56;
    private static final double RIGHT = 30;
    private static final double BOTTOM = 36;
    private static final double ROW = 14;

    /** Text is not measured here. This is a little more than the mean width of a character. */
    private static final double CHARACTER = 6.2;

    private static final int MAX_LARGE_DOTS = 60;

    private final List<Mark> marks = new ArrayList<>();
    private final double width;

    private ChartLayout(double width) {
        this.width = width;
    }

    /** Empty if there is no room. */
    public static List<Mark> of(Chart chart, double width, double height) {
        List<Chart.Point> points = chart.series().stream()
                .flatMap(series -> series.points().stream())
                .toList();
        if (points.isEmpty()) {
            return List.of(
                    new Mark.Label("tick", width / 2, height / 2, 0.5, "Nothing has been measured for this chart."));
        }
        var layout = new ChartLayout(width);
        double top = layout.legend(chart) + ROW * chart.markers().size() + 10;
        if (height - top - BOTTOM < 10 || width < 2 * (LEFT + RIGHT)) {
            return List.of();
        }
        Ruler x = xRuler(chart, width);
        Ruler y = Ruler.of(
                chart.y(),
                points.stream()
                        .flatMapToDouble(point -> DoubleStream.of(point.y(), point.base()))
                        .filter(Double::isFinite)
                        .summaryStatistics(),
                height - (chart.x().title().isEmpty() ? BOTTOM - ROW : BOTTOM),
                top,
                24);
        layout.axes(x, y);
        chart.highlights().forEach(highlight -> layout.highlight(highlight, x, y));
        chart.series().forEach(series -> layout.series(series, x, y));
        layout.markers(chart.markers(), x, y);
        return layout.marks;
    }

    /** Where the values of x lie at this width. */
    public static Ruler xRuler(Chart chart, double width) {
        return Ruler.of(
                chart.x(),
                DoubleStream.concat(
                                chart.series().stream()
                                        .flatMap(series -> series.points().stream())
                                        .flatMapToDouble(point -> DoubleStream.of(point.x(), point.toX())),
                                chart.markers().stream().mapToDouble(Chart.Marker::x))
                        .summaryStatistics(),
                LEFT,
                width - RIGHT,
                chart.x().unit() == Chart.Unit.TIME && chart.x().span() == null ? 96 : 56);
    }

    /** Follows the title of y, in as many rows as it needs, and returns the last one's baseline. */
    private double legend(Chart chart) {
        double baseline = ROW;
        double x = 8 + CHARACTER * (chart.y().title().length() + 8);
        for (Chart.Series series : chart.series().size() > 1 ? chart.series() : List.<Chart.Series>of()) {
            double needed = 24 + CHARACTER * series.name().length();
            if (x + needed > width) {
                x = 8;
                baseline += ROW;
            }
            marks.add(new Mark.Box(
                    (series.shape() == Chart.Shape.BAND ? "shaded " : "filled ") + series.colour(),
                    x,
                    baseline - 8,
                    8,
                    8,
                    series.name()));
            marks.add(new Mark.Label("tick", x + 12, baseline, 0, series.name()));
            x += needed;
        }
        return baseline;
    }

    private void axes(Ruler x, Ruler y) {
        marks.add(new Mark.Label("tick", 8, ROW, 0, y.title()));
        for (Ruler.Tick tick : y.ticks()) {
            double level = y.at(tick.value());
            marks.add(new Mark.Path("grid", List.of(x.start(), level, x.end(), level)));
            marks.add(new Mark.Label("tick", LEFT - 8, level + 4, 1, tick.label()));
        }
        x.ticks()
                .forEach(tick ->
                        marks.add(new Mark.Label("tick", x.at(tick.value()), y.start() + 15, 0.5, tick.label())));
        marks.add(new Mark.Label("tick", (x.start() + x.end()) / 2, y.start() + 30, 0.5, x.title()));
    }

    private void series(Chart.Series series, Ruler x, Ruler y) {
        if (series.shape() == Chart.Shape.TRACE) {
            trace(series, x, y);
            return;
        }
        if (series.shape() == Chart.Shape.BAND) {
            marks.add(new Mark.Area(
                    "shaded " + series.colour(),
                    Stream.concat(
                                    steps(series, Chart.Point::y, x, y).stream(),
                                    steps(series, Chart.Point::base, x, y).reversed().stream())
                            .flatMap(List::stream)
                            .toList()));
            return;
        }
        if (series.shape() == Chart.Shape.STEPS) {
            marks.add(new Mark.Path(
                    "stroked " + series.colour(),
                    steps(series, Chart.Point::y, x, y).stream()
                            .flatMap(List::stream)
                            .toList()));
        } else if (series.shape() == Chart.Shape.LINE) {
            marks.add(new Mark.Path(
                    "stroked " + series.colour(),
                    series.points().stream()
                            .flatMap(point -> Stream.of(x.at(point.x()), y.at(point.y())))
                            .toList()));
        }
        String filled = "filled " + series.colour();
        boolean few = series.points().size() <= MAX_LARGE_DOTS;
        for (Chart.Point point : series.points()) {
            double left = x.at(point.x());
            if (series.shape() == Chart.Shape.BARS) {
                // A bar of one among a million must still be seen.
                double height = Math.max(2, y.at(point.base()) - y.at(point.y()));
                marks.add(new Mark.Box(
                        filled,
                        left + 0.5,
                        y.at(point.base()) - height,
                        Math.max(1, x.at(point.toX()) - left - 1),
                        height,
                        point.tip()));
            } else if (few || series.shape() == Chart.Shape.DOTS) {
                marks.add(new Mark.Dot(filled, left, y.at(point.y()), few ? 3 : 2, point.tip()));
            } else {
                marks.add(new Mark.Dot("unseen", left, y.at(point.y()), 4, point.tip()));
            }
        }
    }

    private void trace(Chart.Series series, Ruler x, Ruler y) {
        var corners = new ArrayList<Double>();
        for (Chart.Point point : Stream.concat(series.points().stream(), Stream.of(Chart.Point.gap(0)))
                .toList()) {
            if (!Double.isNaN(point.y())) {
                corners.add(x.at(point.x()));
                corners.add(y.at(point.y()));
            } else if (!corners.isEmpty()) {
                // A value between two gaps makes no line.
                marks.add(
                        corners.size() == 2
                                ? new Mark.Dot(
                                        "filled " + series.colour(),
                                        corners.getFirst(),
                                        corners.getLast(),
                                        1.5,
                                        series.name())
                                : new Mark.Path("stroked trace " + series.colour(), List.copyOf(corners)));
                corners.clear();
            }
        }
    }

    private void highlight(Chart.Highlight highlight, Ruler x, Ruler y) {
        double left = Math.clamp(x.at(highlight.span().from()), x.start(), x.end());
        double right = Math.clamp(x.at(highlight.span().to()), x.start(), x.end());
        marks.add(new Mark.Box(
                highlight.style(), left - 1, y.end(), right - left + 2, y.start() - y.end(), highlight.tip()));
    }

    /** Each corner as x and y. */
    private static List<List<Double>> steps(
            Chart.Series series, ToDoubleFunction<Chart.Point> value, Ruler x, Ruler y) {
        List<Chart.Point> points = series.points();
        var corners = new ArrayList<List<Double>>();
        for (int i = 0; i < points.size(); i++) {
            double level = y.at(value.applyAsDouble(points.get(i)));
            corners.add(List.of(x.at(points.get(i).x()), level));
            corners.add(List.of(
                    x.at(points.get(Math.min(i + 1, points.size() - 1)).x()), level));
        }
        return corners;
    }

    /** Each label has a row of its own and stands left of its line, so no later line can cross it. */
    private void markers(List<Chart.Marker> markers, Ruler x, Ruler y) {
        for (int i = 0; i < markers.size(); i++) {
            Chart.Marker marker = markers.get(i);
            double at = x.at(marker.x());
            double baseline = y.end() - 6 - i * ROW;
            boolean fits = at > 4 + CHARACTER * marker.label().length();
            marks.add(new Mark.Path("marker", List.of(at, baseline - 8, at, y.start())));
            marks.add(new Mark.Label("marker-label", fits ? at - 4 : at + 4, baseline, fits ? 1 : 0, marker.label()));
        }
    }
}
