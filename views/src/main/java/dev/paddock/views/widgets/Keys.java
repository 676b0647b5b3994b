package dev.paddock.views.widgets;

import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/**
 * Single keys. A key presses the nearest button that shows it, searching outwards from the focus, so it does only what
 * can be seen. A digit chooses a tab in the same way, and F2 to F4 a tab of the screen's section.
 */
public final class Keys {
    /** Keys inside a node of this style class work only while it has the focus. */
    public static final String SCOPE = "key-scope";

    public static final List<KeyCode> SECTION_KEYS = List.of(KeyCode.F2, KeyCode.F3, KeyCode.F4);
    private static final String KEYED = "keyed";

    private boolean pressedButton;

    /** A key that is held down presses its button once. */
    private @Nullable KeyCode held;

    private Keys() {}

    public static void install(Node root) {
        var keys = new Keys();
        root.addEventFilter(KeyEvent.KEY_PRESSED, keys::pressed);
        root.addEventFilter(KeyEvent.KEY_RELEASED, _ -> keys.held = null);
        // The letter must not be typed into a dialog that its button has just opened.
        root.addEventFilter(KeyEvent.KEY_TYPED, typed -> {
            if (keys.pressedButton) {
                keys.pressedButton = false;
                typed.consume();
            }
        });
    }

    /** The key is shown in place of the button's icon, or beside it if the button has no text. */
    public static <B extends ButtonBase> B keyed(KeyCode key, B button) {
        button.getProperties().put(KEYED, key);
        button.setAccessibleHelp("Key: " + key.getName());
        button.setGraphic(
                button.getStyleClass().contains(Styles.BUTTON_ICON)
                        ? styled(new HBox(button.getGraphic(), cap(key.getName())), "icon-and-key")
                        : cap(key.getName()));
        return styled(button, KEYED);
    }

    public static Label cap(String key) {
        return rigid(label(key, "keycap"));
    }

    /** The usable node that matches and is closest to {@code from}: inside it, or else inside its parent, and so on. */
    public static Optional<Node> nearest(Node from, String selector, Predicate<Node> wanted) {
        return ancestors(from)
                .flatMap(around -> around.lookupAll(selector).stream())
                .filter(node -> wanted.test(node)
                        && usable(node)
                        && ancestors(node)
                                .filter(above -> above.getStyleClass().contains(SCOPE))
                                .allMatch(Node::isFocusWithin))
                .findFirst();
    }

    public static boolean usable(Node node) {
        return !node.isDisabled() && ancestors(node).allMatch(Node::isVisible);
    }

    /** The node itself comes first. */
    public static Stream<Node> ancestors(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent);
    }

    private void pressed(KeyEvent key) {
        KeyCode code = key.getCode();
        pressedButton = code == held;
        if (pressedButton) {
            key.consume();
            return;
        }
        held = null;
        if (key.isShortcutDown()
                || key.isControlDown()
                || key.isAltDown()
                || key.isShiftDown()
                || !(key.getTarget() instanceof Node focus)) {
            return;
        }
        if (SECTION_KEYS.contains(code)) {
            chooseTab(key, nearest(focus, ".section-tabs", _ -> true), SECTION_KEYS.indexOf(code));
            if (!key.isConsumed()) {
                pressButton(key, focus);
            }
        } else if (focus instanceof TextInputControl input && input.isEditable()) {
            return;
        } else if (code.isDigitKey()) {
            chooseTab(
                    key,
                    nearest(focus, "." + Tabs.NUMBERED, _ -> true),
                    Integer.parseInt(code.name().replaceAll("\\D", "")) - 1);
        } else if (code.isLetterKey()) {
            pressButton(key, focus);
        }
    }

    private void pressButton(KeyEvent key, Node focus) {
        nearest(focus, "." + KEYED, node -> node.getProperties().get(KEYED) == key.getCode())
                .ifPresent(button -> {
                    key.consume();
                    pressedButton = true;
                    held = button instanceof MenuButton ? null : key.getCode();
                    if (button instanceof MenuButton menu) {
                        menu.requestFocus();
                        menu.show();
                    } else {
                        ((ButtonBase) button).fire();
                    }
                });
    }

    private static void chooseTab(KeyEvent key, Optional<Node> found, int index) {
        found.map(TabPane.class::cast)
                .filter(tabs -> index >= 0 && index < tabs.getTabs().size())
                .ifPresent(tabs -> {
                    key.consume();
                    tabs.getSelectionModel().select(index);
                });
    }
}
