package dev.paddock.views.widgets;

import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.styled;

import atlantafx.base.theme.Styles;
import dev.paddock.styles.Icon;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;

/** A pane that can fill the window. Its content moves to the {@link FillArea} above it, and back. */
public final class Fillable extends StackPane {
    final ObservableValue<String> title;
    final Node content;

    public Fillable(ObservableValue<String> title, Node content) {
        super(content);
        this.title = title;
        this.content = content;
    }

    public Fillable(String title, Node content) {
        this(new SimpleStringProperty(title), content);
    }

    /** It fills the window with the pane that it stands in, or goes back if that pane fills it already. */
    public static Button toggle(KeyCode key, String what) {
        Button button = Keys.keyed(
                key,
                styled(
                        iconButton("Fill the window with " + what + ", or go back", Icon.EXPAND, () -> {}),
                        Styles.FLAT));
        button.setOnAction(_ -> Keys.ancestors(button)
                .filter(node -> node instanceof Fillable || node instanceof FillArea)
                .findFirst()
                .ifPresent(found -> {
                    if (found instanceof Fillable pane) {
                        pane.fill();
                    } else {
                        ((FillArea) found).back();
                    }
                }));
        return button;
    }

    public void fill() {
        area().ifPresent(area -> area.show(this));
    }

    /** For when what it shows has gone. */
    public void leave() {
        if (getChildren().isEmpty()) {
            area().ifPresent(FillArea::restore);
        }
    }

    private Optional<FillArea> area() {
        return Keys.ancestors(this)
                .filter(FillArea.class::isInstance)
                .map(FillArea.class::cast)
                .findFirst();
    }
}
