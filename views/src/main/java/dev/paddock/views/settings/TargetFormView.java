package dev.paddock.views.settings;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.model.cluster.TargetField;
import dev.paddock.model.fields.FormField;
import dev.paddock.styles.Icon;
import dev.paddock.views.form.FormCells;
import dev.paddock.views.widgets.Findings;
import dev.paddock.views.widgets.Placeholder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** One target's fields, its buttons, and the findings of its test. */
final class TargetFormView extends BorderPane {
    private static final int COLUMNS = 2;

    private final TargetFormViewModel form;

    TargetFormView(SettingsViewModel settings, TargetFormViewModel form) {
        this.form = form;
        HBox tools = styled(
                bar(
                        label(form.title(), "heading"),
                        withId("target-outlook", label(form.fields().outlook(), "field-error")),
                        spacer()),
                "ruled");
        String name = form.savedName();
        if (name != null) {
            ObservableValue<Boolean> readOnly = settings.isReadOnly(name);
            tools.getChildren()
                    .addAll(
                            withId(
                                    "make-read-only",
                                    shownWhen(
                                            readOnly.map(is -> !is),
                                            button(
                                                    "Make read-only",
                                                    Icon.LOCKED,
                                                    () -> settings.setReadOnly(name, true)))),
                            withId(
                                    "allow-actions",
                                    shownWhen(
                                            readOnly,
                                            button(
                                                    "Allow actions",
                                                    Icon.LOCKED,
                                                    () -> settings.setReadOnly(name, false),
                                                    Styles.ACCENT))));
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
                        : scrolling(fields()));
        setRight(findings());
    }

    private Node fields() {
        var controls = new FormCells(form.fields(), "target-");
        VBox sections = styled(new VBox(), "pane-padding");
        for (TargetField.Section section : TargetField.Section.values()) {
            var cells = new ArrayList<Node>();
            if (section == TargetField.Section.CLUSTER && form.savedName() == null) {
                cells.add(controls.cell(TargetFormViewModel.NAME));
            }
            Stream.of(TargetField.values())
                    .filter(field -> field.section() == section)
                    .forEach(field -> cells.add(
                            field == TargetField.CONTEXT ? context(controls) : controls.cell(field.asFormField())));
            sections.getChildren().add(label(section.title(), "form-section"));
            cells.stream()
                    .gather(Gatherers.windowFixed(COLUMNS))
                    .forEach(row -> sections.getChildren().add(columns(14, Collections.nCopies(COLUMNS, 1), row)));
        }
        return sections;
    }

    private Node context(FormCells controls) {
        FormField field = TargetField.CONTEXT.asFormField();
        ComboBox<String> box = controls.choices(field);
        box.setPlaceholder(label("This kubeconfig has no context.", "muted"));
        // New items would clear the choice, and so count as an edit.
        form.contexts().subscribe(contexts -> {
            String chosen = box.getValue();
            box.getItems().setAll(contexts);
            box.setValue(chosen);
        });
        return controls.cell(field, box);
    }

    private Node findings() {
        VBox list = withId("findings", styled(Findings.of(form.findings()), "pane-padding"));
        Node idle = Placeholder.message(
                Icon.TEST,
                "Not tested yet",
                label(
                        form.isLocal()
                                ? "Test checks the disk and the runtimes."
                                : "Test tries the connection, permissions, serving, GPUs and S3 with the values as they are typed. It creates the bucket if that is missing."));
        StackPane panel = styled(
                new StackPane(
                        shownWhen(form.findings().map(checks -> !checks.isEmpty()), scrolling(list)),
                        shownWhen(
                                form.findings().map(List::isEmpty),
                                Placeholder.of(form.testing(), "Could not run the test", idle))),
                "side-panel");
        panel.setPrefWidth(330);
        return panel;
    }
}
