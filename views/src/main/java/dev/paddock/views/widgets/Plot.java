package dev.paddock.views.widgets;

import java.util.HashSet;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

/** A chart that is drawn afresh from shapes whenever its size changes. The stylesheet gives them their colours. */
public abstract class Plot extends Pane {
    protected Plot(String id) {
        setId(id);
        getStyleClass().add("plot");
        setMinSize(0, 0);
        setPrefSize(0, 0);
        layoutBoundsProperty().subscribe((_, _) -> redraw());
    }

    /** @return from back to front */
    protected abstract List<Node> draw();

    /** Shapes that it already has stay in place, because styling one costs more than drawing it. */
    protected final void redraw() {
        List<Node> shapes = draw();
        getChildren().retainAll(new HashSet<>(shapes));
        for (int i = 0; i < shapes.size(); i++) {
            Node shape = shapes.get(i);
            shape.setViewOrder(-i);
            if (shape.getParent() == null) {
                getChildren().add(shape);
            }
        }
        // During a layout, the pass that styles new nodes is already over.
        applyCss();
    }

    protected static <T extends Node> T shape(T node, String styleClass) {
        node.setManaged(false);
        return Widgets.styled(node, styleClass.split(" ", -1));
    }
}
