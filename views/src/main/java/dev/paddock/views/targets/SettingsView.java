package dev.paddock.views.targets;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** The targets on the left, and the chosen one's form beside them. */
final class SettingsView extends BorderPane {
    SettingsView(SettingsViewModel model) {
        VBox list = styled(new VBox(), "target-list");
        model.items()
                .subscribe(items -> list.getChildren()
                        .setAll(items.stream().map(entry -> item(model, entry)).toList()));
        Button add = withId("add-cluster", button("Add a cluster", Icon.ADD, () -> model.edit(null)));
        add.setMaxWidth(Double.MAX_VALUE);
        setLeft(styled(
                new VBox(
                        styled(bar(label("Targets", "section-title")), "section-bar"),
                        growing(scrolling(list)),
                        bar(growing(add))),
                "targets"));
        centerProperty().bind(model.form().map(form -> new TargetFormView(model, form)));
    }

    private static Node item(SettingsViewModel model, SettingsViewModel.Item entry) {
        Button item = withId("target-" + entry.name(), button("", null, () -> model.edit(entry.name()), "target-item"));
        item.setGraphic(new VBox(1, label(entry.title(), "stage-title"), label(entry.place(), "muted")));
        item.setAccessibleText(entry.name());
        item.setMinWidth(0);
        item.setMaxWidth(Double.MAX_VALUE);

        model.form()
                .when(item.sceneProperty().isNotNull())
                .subscribe(form -> (form != null && entry.name().equals(form.savedName()) ? Tone.ACCENT : Tone.NEUTRAL)
                        .applyTo(item));
        return item;
    }
}
