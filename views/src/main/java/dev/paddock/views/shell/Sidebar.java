package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.count;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.text.Units;
import dev.paddock.styles.Tone;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A button for each section. */
final class Sidebar extends VBox {
    /** @param needs how many things need attention */
    Sidebar(ObjectProperty<Screen> shown, ObservableValue<Integer> needs) {
        getStyleClass().add("sidebar");
        for (Screen.Section section : Screen.Section.values()) {
            Button button = withId(
                    "screen-" + Units.word(section),
                    button(
                            section.title,
                            section.icon,
                            () -> shown.set(section.screens().getFirst()),
                            "screen"));
            button.setMaxWidth(Double.MAX_VALUE);
            button.setTooltip(new Tooltip(section.title + " ("
                    + KeyCombination.keyCombination(section.shortcut()).getDisplayText() + ")"));
            shown.subscribe(current -> (current.section == section ? Tone.ACCENT : Tone.NEUTRAL).applyTo(button));
            if (section == Screen.Section.OVERVIEW) {
                Label badge = withId("needs", count(needs));
                badge.visibleProperty().bind(needs.map(count -> count > 0));
                button.setGraphic(styled(new StackPane(section.icon.create(), badge), "badged"));
            }
            if (section == Screen.Section.SETTINGS) {
                getChildren().add(spacer());
            }
            getChildren().add(button);
        }
    }
}
