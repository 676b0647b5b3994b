package dev.paddock.views.targets;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.toggleSwitch;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Placeholder;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** One target's buttons, above its fields and the findings of its test. */
final class TargetFormView extends BorderPane {

    TargetFormView(SettingsViewModel settings, TargetFormViewModel form) {

        HBox tools = styled(
                bar(
                        label(form.title(), "heading"),
                        withId("target-outlook", label(form.fields().outlook(), "field-error")),
                        spacer()),
                "ruled");
        String name = form.savedName();
        if (name != null) {
            tools.getChildren()
                    .add(withId(
                            "make-read-only",
                            toggleSwitch(
                                    "Read-only", settings.isReadOnly(name), on -> settings.setReadOnly(name, on))));
            tools.getChildren()
                    .add(withId(
                            "make-default",
                            shownWhen(
                                    settings.isDefault(name).map(is -> !is),
                                    button("Make default", null, () -> settings.makeDefault(name)))));
        }
        if (name != null && !form.isLocal()) {
            tools.getChildren()
                    .add(withId(
                            "remove-target",
                            button(
                                    "Remove",
                                    Icon.DELETE,
                                    () -> settings.remove(name),
                                    Styles.DANGER,
                                    Styles.BUTTON_OUTLINED)));
        }
        tools.getChildren().add(withId("test-target", button("Test", Icon.TEST, form::test)));
        if (!form.isLocal()) {
            tools.getChildren()
                    .add(withId(
                            "save-target",
                            enabledWhen(form.changed(), button("Save", null, form::save, Styles.ACCENT))));
        }
        setTop(tools);
        setCenter(
                form.isLocal()
                        ? Placeholder.message(
                                Icon.COMPUTER,
                                "This computer",
                                label(
                                        "It is always there and needs no set-up. Its limits and programs are on the Workspace tab."))
                        : scrolling(new TargetFieldsView(form)));
        setRight(new TargetFindingsView(form));
    }
}
