package dev.paddock.views.chart;

import static dev.paddock.views.widgets.Widgets.styled;
import static java.util.Objects.requireNonNullElseGet;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.chart.ChartLayout;
import dev.paddock.model.chart.Mark;
import dev.paddock.styles.Theme;
import dev.paddock.views.widgets.Plot;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Tooltip;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;
import javafx.scene.transform.Transform;
import org.jspecify.annotations.Nullable;

/** Draws whichever chart is current. */
public final class ChartPane extends Plot {
    private static final double PICTURE_WIDTH = 800;
    private static final double PICTURE_HEIGHT = 450;
    private static final double PICTURE_SCALE = 2;

    private final ObservableValue<@Nullable Chart> chart;

    /** One for all shapes, since a chart has hundreds and is redrawn as it grows. */
    private final Tooltip tip = new Tooltip();

    private Map<Mark, Node> drawn = Map.of();

    public ChartPane(ObservableValue<@Nullable Chart> chart) {
        super("chart");
        this.chart = chart;
        tip.setShowDelay(javafx.util.Duration.millis(100));
        chart.subscribe(_ -> redraw());
    }

    /** In the current theme, at a size that does not depend on the window's. */
    public static ChartsViewModel.Picture picture(Chart chart) {
        var pane = new ChartPane(new SimpleObjectProperty<>(chart));
        var scene = new Scene(styled(new StackPane(pane), "chart-picture"), PICTURE_WIDTH, PICTURE_HEIGHT);
        Theme.prepare(scene);
        var parameters = new SnapshotParameters();
        parameters.setTransform(Transform.scale(PICTURE_SCALE, PICTURE_SCALE));
        WritableImage image = scene.getRoot().snapshot(parameters, null);
        int width = (int) image.getWidth();
        int[] pixels = new int[width * (int) image.getHeight()];
        image.getPixelReader()
                .getPixels(0, 0, width, pixels.length / width, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        return new ChartsViewModel.Picture(width, IntBuffer.wrap(pixels));
    }

    @Override
    protected List<Node> draw() {
        Chart shown = chart.getValue();
        if (shown == null || getWidth() == 0) {
            drawn = Map.of();
            return List.of();
        }
        setAccessibleText(
                shown.title() + ": " + shown.y().title() + " by " + shown.x().title());
        var next = new LinkedHashMap<Mark, Node>();
        for (Mark mark : ChartLayout.of(shown, getWidth(), getHeight())) {
            next.put(mark, requireNonNullElseGet(drawn.get(mark), () -> shape(nodeOf(mark), mark.classes())));
        }
        drawn = next;
        return List.copyOf(next.values());
    }

    private Node nodeOf(Mark mark) {
        return switch (mark) {
            case Mark.Label label -> text(label);
            case Mark.Box box -> tipped(new Rectangle(box.x(), box.y(), box.width(), box.height()), box.tip());
            case Mark.Dot dot -> tipped(new Circle(dot.x(), dot.y(), dot.radius()), dot.tip());
            case Mark.Area area -> {
                var shape = new Polygon();
                shape.getPoints().addAll(area.corners());
                shape.setMouseTransparent(true);
                yield shape;
            }
            case Mark.Path path -> {
                var line = new Polyline();
                line.getPoints().addAll(path.corners());
                line.setMouseTransparent(true);
                yield line;
            }
        };
    }

    /** Its width is known only once the stylesheet has given it a font. */
    private static Text text(Mark.Label label) {
        var text = new Text(0, label.baseline(), label.text());
        text.translateXProperty()
                .bind(text.layoutBoundsProperty()
                        .map(bounds -> Math.max(0, label.x() - label.anchor() * bounds.getWidth())));
        return text;
    }

    private Node tipped(Node shape, String text) {
        shape.setOnMouseEntered(_ -> tip.setText(text));
        Tooltip.install(shape, tip);
        return shape;
    }
}
