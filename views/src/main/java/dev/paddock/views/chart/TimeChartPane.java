package dev.paddock.views.chart;

import static dev.paddock.views.widgets.Widgets.styled;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.chart.ChartLayout;
import dev.paddock.model.chart.Ruler;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A chart over time, with a cursor that several may share. A drag zooms, and a click or Enter chooses a moment. */
public final class TimeChartPane extends StackPane {
    /** A shorter drag is a click. */
    private static final double LEAST_DRAG = 6;

    private static final double KEY_STEP = 4;
    private static final double TOP = 22;
    private static final double BOTTOM = 22;

    private final ObservableValue<@Nullable Chart> chart;
    private final ObjectProperty<@Nullable Double> cursor;
    private final Region line = styled(new Region(), "time-cursor");
    private final Region dragged = styled(new Region(), "time-selection");
    private double pressedAt;

    /** @param cursor a value of x, or null */
    public TimeChartPane(
            ObservableValue<@Nullable Chart> chart,
            ObjectProperty<@Nullable Double> cursor,
            Consumer<Chart.Span> zoom,
            Runnable choose) {
        this.chart = chart;
        this.cursor = cursor;
        for (Region overlay : List.of(line, dragged)) {
            overlay.setManaged(false);
            overlay.setMouseTransparent(true);
            overlay.setVisible(false);
        }
        getChildren().addAll(new ChartPane(chart), dragged, line);
        getStyleClass().add("time-chart");
        setFocusTraversable(true);
        cursor.subscribe(_ -> placeCursor());
        chart.subscribe(_ -> placeCursor());
        setOnMouseMoved(move -> pointAt(move.getX()));
        setOnMouseExited(_ -> cursor.set(null));
        setOnMousePressed(press -> pressedAt = press.getX());
        setOnMouseDragged(drag -> {
            double to = Math.clamp(drag.getX(), 0, getWidth());
            dragged.resizeRelocate(Math.min(pressedAt, to), TOP, Math.abs(to - pressedAt), getHeight() - TOP - BOTTOM);
            dragged.setVisible(true);
            pointAt(to);
        });
        setOnMouseReleased(release -> {
            dragged.setVisible(false);
            if (Math.abs(release.getX() - pressedAt) >= LEAST_DRAG) {
                ruler().ifPresent(x -> zoom.accept(new Chart.Span(
                        x.valueAt(Math.min(pressedAt, release.getX())),
                        x.valueAt(Math.max(pressedAt, release.getX())))));
            } else if (release.getButton() == MouseButton.PRIMARY) {
                pointAt(release.getX());
                choose.run();
            }
        });
        setOnKeyPressed(key -> ruler().ifPresent(x -> {
            double at = requireNonNullElse(cursor.get(), x.to());
            double quarter = (x.to() - x.from()) / 4;
            switch (key.getCode()) {
                case LEFT -> pointAt(x.at(at) - KEY_STEP);
                case RIGHT -> pointAt(x.at(at) + KEY_STEP);
                case ENTER -> choose.run();
                case PLUS, ADD, EQUALS ->
                    zoom.accept(new Chart.Span(Math.max(x.from(), at - quarter), Math.min(x.to(), at + quarter)));
                default -> {
                    return;
                }
            }
            key.consume();
        }));
    }

    private void pointAt(double pixel) {
        ruler().ifPresent(x -> cursor.set(x.valueAt(pixel)));
    }

    private void placeCursor() {
        Double at = cursor.get();
        Optional<Double> pixel = at == null
                ? Optional.empty()
                : ruler().filter(x -> at >= x.from() && at <= x.to()).map(x -> x.at(at));
        line.setVisible(pixel.isPresent());
        pixel.ifPresent(left -> line.resizeRelocate(Math.rint(left), TOP, 1, getHeight() - TOP - BOTTOM));
    }

    private Optional<Ruler> ruler() {
        return Optional.ofNullable(chart.getValue())
                .filter(shown -> !shown.series().isEmpty() && getWidth() > 0)
                .map(shown -> ChartLayout.xRuler(shown, getWidth()));
    }
}
