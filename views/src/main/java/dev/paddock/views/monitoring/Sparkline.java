package dev.paddock.views.monitoring;

import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.views.widgets.Plot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import org.jspecify.annotations.Nullable;

/** The last half hour of one figure, from zero, with its gaps. */
final class Sparkline extends Plot {
    private static final double WIDTH = 62;
    private static final double HEIGHT = 16;

    private final ObservableValue<@Nullable DeploymentSummary> shown;
    private final Function<MetricPoint, @Nullable Double> figure;

    private final Path line = shape(new Path(), "stroked trace");

    Sparkline(ObservableValue<@Nullable DeploymentSummary> shown, Function<MetricPoint, @Nullable Double> figure) {
        super("sparkline");
        this.shown = shown;
        this.figure = figure;
        setMinSize(WIDTH, HEIGHT);
        setMaxSize(WIDTH, HEIGHT);
        shown.subscribe((_, _) -> redraw());
    }

    @Override
    protected List<Node> draw() {
        DeploymentSummary deployment = shown.getValue();
        if (deployment == null) {
            return List.of();
        }
        double highest = deployment.points().stream()
                .map(figure)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max()
                .orElse(0);
        long start = deployment.now().minus(DeploymentSummary.TREND).getEpochSecond();
        var steps = new ArrayList<PathElement>();
        long last = 0;
        for (MetricPoint point : deployment.points()) {
            Double value = figure.apply(point);
            if (value != null) {
                double x = WIDTH * Math.max(0, point.time() - start) / DeploymentSummary.TREND.toSeconds();
                double y = HEIGHT - 1 - (highest == 0 ? 0 : (HEIGHT - 2) * value / highest);
                steps.add(point.time() - last > DeploymentSummary.TREND_STEP ? new MoveTo(x, y) : new LineTo(x, y));
                last = point.time();
            }
        }
        line.getElements().setAll(steps);
        return List.of(line);
    }
}
