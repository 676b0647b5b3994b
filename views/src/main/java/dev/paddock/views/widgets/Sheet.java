package dev.paddock.views.widgets;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.wrapped;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A dialog inside the window: a title, content and buttons. Escape dismisses it. */
public final class Sheet extends VBox {
    private static final KeyCombination CONFIRM = KeyCombination.keyCombination("Shortcut+Enter");

    private Node focus;

    public Sheet(String title, Node content, List<Node> buttons, Node firstFocus, Runnable dismiss) {
        focus = firstFocus;
        getStyleClass().add("sheet");
        getChildren()
                .addAll(
                        styled(bar(wrapped(label(title, "heading"))), "sheet-title"),
                        growing(content),
                        styled(bar(buttons.toArray(Node[]::new)), "sheet-buttons"));
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                key.consume();
                dismiss.run();
            }
        });
        // A question may come over it, and typing then goes on where it was.
        addEventFilter(KeyEvent.KEY_PRESSED, key -> focus = key.getTarget() instanceof Node typedIn ? typedIn : focus);
    }

    /** Ctrl+Enter then does this wherever the focus is, since a plain Enter may be a field's own. */
    public void confirmWith(Runnable action) {
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (CONFIRM.match(key)) {
                key.consume();
                action.run();
            }
        });
    }

    /** Shows that key on a button. */
    public static Label confirmKey() {
        return Keys.cap(CONFIRM.getDisplayText().replace("↵", "Enter"));
    }

    /** Lays whichever sheet is current over {@code content}, which takes no input meanwhile. */
    public static StackPane over(Node content, ObservableValue<@Nullable Sheet> current, Runnable afterClosing) {
        StackPane scrim = styled(new StackPane(), "scrim");
        current.subscribe(sheet -> {
            scrim.setVisible(sheet != null);
            content.setDisable(sheet != null);
            content.getStyleClass().setAll(sheet == null ? List.of() : List.of("under-sheet"));
            scrim.getChildren().setAll(sheet == null ? List.of() : List.of(sheet));
            if (sheet != null) {
                // A control inside a scroll pane can take the focus only once that has its skin.
                sheet.applyCss();
                sheet.focus.requestFocus();
            } else {
                content.lookupAll(".scrim > .sheet").stream()
                        .filter(below -> !below.isDisabled())
                        .findFirst()
                        .ifPresentOrElse(below -> ((Sheet) below).focus.requestFocus(), afterClosing);
            }
        });
        return new StackPane(content, scrim);
    }
}
