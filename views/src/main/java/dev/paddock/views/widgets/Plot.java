package dev.paddock.views.widgets;

import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.text.Text;

/** A chart that is drawn afresh from shapes whenever its size changes. The stylesheet gives them their colours. */
public abstract class Plot extends Pane {
    protected Plot(String id) {
        setId(id);
        getStyleClass().add("plot");
        setMinSize(0, 0);
        setPrefSize(0, 0);
        layoutBoundsProperty().subscribe((_, _) -> redraw());
    }

    protected abstract void draw();

    protected final void redraw() {
        getChildren().clear();
        draw();
    }

    /** @param anchor which part of the text lies at {@code x}: 0 its start, 1 its end */
    protected final void text(String content, double x, double baseline, double anchor, String styleClass) {
        var text = new Text(0, baseline, content);
        add(text, styleClass);
        text.applyCss();
        text.setX(Math.max(0, x - anchor * text.getLayoutBounds().getWidth()));
    }

    protected final void add(Node node, String styleClass) {
        node.setManaged(false);
        getChildren().add(Widgets.styled(node, styleClass.split(" ", -1)));
    }
}
