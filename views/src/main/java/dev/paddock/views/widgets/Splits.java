package dev.paddock.views.widgets;

import dev.paddock.views.context.Remembered;
import java.util.function.DoubleSupplier;
import javafx.beans.property.StringProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;

/** A table above the details of its chosen row. */
public final class Splits {
    private static final double LEAST_SHARE = 0.25;
    private static final double GREATEST_SHARE = 0.5;

    private Splits() {}

    /** Until the user moves the divider, the table takes what the details do not need, up to half. */
    public static SplitPane remembering(
            Remembered remembered, String key, double detailHeight, Node table, Node detail) {
        var split = new SplitPane(table, detail);
        split.setOrientation(Orientation.VERTICAL);
        StringProperty chosen = remembered.text(key, "");
        DoubleSupplier share = () -> chosen.get().isEmpty()
                ? Math.clamp(1 - detailHeight / Math.max(1, split.getHeight()), LEAST_SHARE, GREATEST_SHARE)
                : Double.parseDouble(chosen.get());
        split.heightProperty().subscribe(_ -> split.setDividerPositions(share.getAsDouble()));
        // Layout moves the divider too, and only the user's choice is to be kept.
        split.addEventFilter(MouseEvent.MOUSE_RELEASED, release -> {
            if (release.getTarget() instanceof Node node
                    && Keys.ancestors(node)
                            .anyMatch(above -> above.getStyleClass().contains("split-pane-divider"))) {
                chosen.set(String.valueOf(split.getDividerPositions()[0]));
            }
        });
        return split;
    }
}
