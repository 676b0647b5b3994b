package dev.paddock.views.rating;

import dev.paddock.model.chart.Ruler;
import dev.paddock.model.rating.RatingPoint;
import dev.paddock.model.text.Units;
import dev.paddock.views.widgets.Plot;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Tooltip;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Line;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;

/** A rating over time, in the band of its interval. It holds its value from one fit to the next. */
final class RatingChart extends Plot {
    private static final double LEFT = 52;
    private static final double RIGHT = 20;
    private static final double TOP = 22;
    private static final double BOTTOM = 24;
    private static final double TICK_SPACING = 30;
    private static final int MAX_DOTS = 60;

    private final ObservableValue<List<RatingPoint>> history;
    private final ZoneId zone;

    RatingChart(ObservableValue<List<RatingPoint>> history, ZoneId zone) {
        super("rating-chart");
        this.history = history;
        this.zone = zone;
        history.subscribe(_ -> redraw());
    }

    /** Maps times and ratings to pixels. */
    private record Scale(Instant from, Instant to, double low, double high, double width, double height) {
        double x(Instant time) {
            return LEFT
                    + width
                            * Duration.between(from, time).toMillis()
                            / Math.max(1.0, (double) Duration.between(from, to).toMillis());
        }

        double y(double elo) {
            return TOP + height * (high - elo) / (high - low);
        }
    }

    @Override
    protected void draw() {
        List<RatingPoint> points = history.getValue();
        double height = getHeight() - TOP - BOTTOM;
        if (points.isEmpty() || height < 10) {
            return;
        }
        double low = points.stream()
                        .mapToDouble(point -> point.elo() - point.margin())
                        .min()
                        .orElseThrow()
                - 1;
        double high = points.stream()
                        .mapToDouble(point -> point.elo() + point.margin())
                        .max()
                        .orElseThrow()
                + 1;
        double step = Math.max(1, Ruler.roundUp((high - low) / Math.max(1, height / TICK_SPACING)));
        var scale = new Scale(
                points.getFirst().at(),
                points.getLast().at(),
                Math.floor(low / step) * step,
                Math.ceil(high / step) * step,
                getWidth() - LEFT - RIGHT,
                height);
        setAccessibleText(
                "Rating over time, from " + Math.round(points.getFirst().elo()) + " to "
                        + Math.round(points.getLast().elo()));
        text("Rating over time (Elo), with its 95% interval", 16, 12, 0, "tick");
        for (double elo = scale.low(); elo <= scale.high(); elo += step) {
            add(new Line(LEFT, scale.y(elo), LEFT + scale.width(), scale.y(elo)), "grid");
            text(String.valueOf(Math.round(elo)), LEFT - 8, scale.y(elo) + 4, 1, "tick");
        }
        text(Units.timestamp(scale.from(), zone), LEFT, TOP + height + 16, 0, "tick");
        text(Units.timestamp(scale.to(), zone), LEFT + scale.width(), TOP + height + 16, 1, "tick");
        var band = new Polygon();
        Stream.concat(steps(points, scale, 1).stream(), steps(points, scale, -1).reversed().stream())
                .forEach(band.getPoints()::addAll);
        add(band, "area");
        var line = new Polyline();
        steps(points, scale, 0).forEach(line.getPoints()::addAll);
        add(line, "series");
        points.subList(points.size() > MAX_DOTS ? points.size() - 1 : 0, points.size())
                .forEach(point -> {
                    var dot = new Circle(scale.x(point.at()), scale.y(point.elo()), 3);
                    Tooltip.install(
                            dot,
                            new Tooltip(Math.round(point.elo()) + " ± " + Math.round(point.margin()) + " over "
                                    + Units.count(point.battles(), "battle") + ", "
                                    + Units.timestamp(point.at(), zone)));
                    add(dot, "dot");
                });
    }

    /** The corners of the rating plus {@code margins} times its margin, each as x and y. */
    private static List<List<Double>> steps(List<RatingPoint> points, Scale scale, int margins) {
        var corners = new ArrayList<List<Double>>();
        for (int i = 0; i < points.size(); i++) {
            double y = scale.y(points.get(i).elo() + margins * points.get(i).margin());
            corners.add(List.of(scale.x(points.get(i).at()), y));
            corners.add(List.of(
                    scale.x(points.get(Math.min(i + 1, points.size() - 1)).at()), y));
        }
        return corners;
    }
}
