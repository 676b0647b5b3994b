package dev.paddock.views.monitoring;

import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.views.widgets.Plot;
import java.util.Objects;
import java.util.function.Function;
import javafx.scene.shape.Polyline;
import org.jspecify.annotations.Nullable;

/** The last half hour of one figure, from zero, with its gaps. */
final class Sparkline extends Plot {
    private static final double WIDTH = 62;
    private static final double HEIGHT = 16;

    private final DeploymentSummary deployment;
    private final Function<MetricPoint, @Nullable Double> figure;

    Sparkline(DeploymentSummary deployment, Function<MetricPoint, @Nullable Double> figure) {
        super("sparkline");
        this.deployment = deployment;
        this.figure = figure;
        setMinSize(WIDTH, HEIGHT);
        setMaxSize(WIDTH, HEIGHT);
    }

    @Override
    protected void draw() {
        double highest = deployment.points().stream()
                .map(figure)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max()
                .orElse(0);
        long start = deployment.now().minus(DeploymentSummary.TREND).getEpochSecond();
        Polyline line = null;
        long last = 0;
        for (MetricPoint point : deployment.points()) {
            Double value = figure.apply(point);
            if (value != null) {
                if (line == null || point.time() - last > DeploymentSummary.TREND_STEP) {
                    line = new Polyline();
                    add(line, "stroked trace");
                }
                line.getPoints()
                        .addAll(
                                WIDTH * Math.max(0, point.time() - start) / DeploymentSummary.TREND.toSeconds(),
                                HEIGHT - 1 - (highest == 0 ? 0 : (HEIGHT - 2) * value / highest));
                last = point.time();
            }
        }
    }
}
