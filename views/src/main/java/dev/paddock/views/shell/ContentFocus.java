package dev.paddock.views.shell;

import dev.paddock.views.widgets.Keys;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Keeps the focus on a screen's content, which may come only with a later read. */
final class ContentFocus {
    private final Parent area;
    private boolean seeking;
    private @Nullable Node last;

    ContentFocus(Parent area) {
        this.area = area;
        area.addEventFilter(KeyEvent.KEY_PRESSED, ContentFocus::leaveSearchField);
        area.sceneProperty().subscribe((_, scene) -> {
            scene.addPostLayoutPulseListener(this::seek);
            scene.focusOwnerProperty().subscribe(this::moved);
            request();
        });
    }

    void request() {
        last = null;
        area.requestFocus();
        seeking = true;
        seek();
    }

    /** After a dialog it goes back to where it was, but never to a button, which a key meant for the dialog would press. */
    void resume() {
        if (last != null && last.getScene() != null && Keys.usable(last)) {
            last.requestFocus();
        } else {
            request();
        }
    }

    /** Goes to the search field that is nearest to the focus; false if the screen has none. */
    boolean toSearchField() {
        Optional<Node> field =
                Keys.nearest(area.isFocusWithin() ? area.getScene().getFocusOwner() : area, ".search", _ -> true);
        field.ifPresent(Node::requestFocus);
        return field.isPresent();
    }

    private void seek() {
        // Once the user has put the focus somewhere, it stays there.
        seeking = seeking
                && area.getScene() != null
                && area.equals(area.getScene().getFocusOwner());
        if (seeking) {
            Stream.of(".first-focus", ".table-view")
                    .flatMap(selector -> area.lookupAll(selector).stream())
                    .filter(node -> Keys.usable(node) && !inSidePanel(node))
                    .findFirst()
                    .ifPresent(Node::requestFocus);
        }
    }

    private void moved(@Nullable Node owner) {
        if (owner == null || owner.equals(area)) {
            return;
        }
        // When what had the focus goes away, JavaFX hands it to whatever control comes next.
        boolean strayed = last != null
                && (last.getScene() == null || !Keys.usable(last))
                && !area.isDisabled()
                && (inSidePanel(owner) || Keys.ancestors(owner).noneMatch(area::equals));
        if (strayed || owner.getStyleClass().contains("section-tabs")) {
            Platform.runLater(this::request);
        } else if (!(owner instanceof ButtonBase) && Keys.ancestors(owner).anyMatch(area::equals)) {
            last = owner;
        }
    }

    private static boolean inSidePanel(Node node) {
        return Keys.ancestors(node).anyMatch(above -> above.getStyleClass().contains("side-panel"));
    }

    /** Esc, Enter or Down leads from a search field to what it has found, where the single keys work again. */
    private static void leaveSearchField(KeyEvent key) {
        if (key.getTarget() instanceof TextField field
                && field.getStyleClass().contains("search")
                && (key.getCode() == KeyCode.ENTER
                        ? field.getOnAction() == null
                        : key.getCode() == KeyCode.ESCAPE || key.getCode() == KeyCode.DOWN)) {
            Parent pane = field.getParent().getParent();
            Stream.of(".log", ".table-view")
                    .flatMap(selector -> pane.lookupAll(selector).stream())
                    .filter(Keys::usable)
                    .findFirst()
                    .ifPresent(results -> {
                        key.consume();
                        results.requestFocus();
                        if (results instanceof TableView<?> table
                                && table.getSelectionModel().isEmpty()) {
                            table.getSelectionModel().selectFirst();
                        }
                    });
        }
    }
}
