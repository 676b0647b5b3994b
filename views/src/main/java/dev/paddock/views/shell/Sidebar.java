package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.text.Units;
import dev.paddock.styles.Tone;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.VBox;

/** A button for each screen. */
final class Sidebar extends VBox {
    /** @param needs how many things need attention */
    Sidebar(ObjectProperty<Screen> shown, ObservableValue<Integer> needs) {
        getStyleClass().add("sidebar");
        for (Screen screen : Screen.values()) {
            Button button = withId(
                    "screen-" + Units.word(screen),
                    button(screen.title, screen.icon, () -> shown.set(screen), "screen"));
            button.setMaxWidth(Double.MAX_VALUE);
            button.setTooltip(new Tooltip(screen.title + " ("
                    + KeyCombination.keyCombination(screen.shortcut()).getDisplayText() + ")"));
            shown.subscribe(current -> (current == screen ? Tone.ACCENT : Tone.NEUTRAL).applyTo(button));
            if (screen == Screen.OVERVIEW) {
                button.textProperty().bind(needs.map(count -> screen.title + (count == 0 ? "" : " " + count)));
            }
            if (screen == Screen.SETTINGS) {
                getChildren().add(spacer());
            }
            getChildren().add(button);
        }
    }
}
