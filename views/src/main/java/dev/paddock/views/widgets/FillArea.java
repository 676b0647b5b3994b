package dev.paddock.views.widgets;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The part of the window that a {@link Fillable} can take over. Esc leads back, one pane at a time. */
public final class FillArea extends StackPane {
    private record Layer(Fillable home, @Nullable Node focus) {}

    private final Deque<Layer> layers = new ArrayDeque<>();

    public FillArea(Node content) {
        super(content);
        setMinSize(0, 0);
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE && !layers.isEmpty()) {
                key.consume();
                back();
            }
        });
    }

    public void restore() {
        while (!layers.isEmpty()) {
            back();
        }
    }

    void show(Fillable pane) {
        Node focus = getScene().getFocusOwner();
        boolean inside = pane.isFocusWithin();
        layers.push(new Layer(pane, focus));
        Button back = button("Back", null, this::back, Styles.FLAT);
        back.setGraphic(Keys.cap("Esc"));
        getChildren().getLast().setVisible(false);
        getChildren()
                .add(withId(
                        "filled",
                        new VBox(
                                styled(bar(back, label(pane.title, "muted")), "slim", "ruled"),
                                growing(pane.content))));
        applyCss();
        (inside && focus != null
                        ? focus
                        : Stream.of(".log", ".excerpt", ".table-view", ".tab-pane")
                                .flatMap(selector -> pane.content.lookupAll(selector).stream())
                                .filter(Keys::usable)
                                .findFirst()
                                .orElse(back))
                .requestFocus();
    }

    void back() {
        Layer layer = layers.pop();
        layer.home().getChildren().setAll(layer.home().content);
        getChildren().removeLast();
        getChildren().getLast().setVisible(true);
        applyCss();
        Optional.ofNullable(layer.focus()).ifPresent(Node::requestFocus);
    }
}
