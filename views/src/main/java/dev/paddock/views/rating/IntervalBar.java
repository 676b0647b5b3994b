package dev.paddock.views.rating;

import dev.paddock.model.rating.Rating;
import dev.paddock.views.widgets.Plot;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.shape.Line;
import javafx.scene.shape.Rectangle;

/** A rating as a mark on the bar of its interval, on a scale that all rows share. */
final class IntervalBar extends Plot {
    private static final double HEIGHT = 20;
    private static final double BAND = 10;

    private final Rating rating;
    private final LeaderboardViewModel.Range range;

    IntervalBar(Rating rating, LeaderboardViewModel.Range range) {
        super("interval");
        this.rating = rating;
        this.range = range;
        setPrefSize(Short.MAX_VALUE, HEIGHT);
        setAccessibleText("95% interval " + rating.interval());
    }

    @Override
    protected List<Node> draw() {
        double middle = getHeight() / 2;
        return List.of(
                shape(new Line(0, middle, getWidth(), middle), "grid"),
                shape(
                        new Rectangle(x(rating.low()), middle - BAND / 2, x(rating.high()) - x(rating.low()), BAND),
                        "band"),
                shape(new Line(x(rating.elo()), middle - BAND / 2, x(rating.elo()), middle + BAND / 2), "series"));
    }

    private double x(double elo) {
        return Math.clamp((elo - range.low()) / (range.high() - range.low()), 0, 1) * getWidth();
    }
}
