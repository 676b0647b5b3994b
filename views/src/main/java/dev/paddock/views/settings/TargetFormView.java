package dev.paddock.views.settings;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.captioned;
import static dev.paddock.views.widgets.Widgets.checkedInput;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.model.cluster.Check;
import dev.paddock.model.cluster.ClusterSettings;
import dev.paddock.model.cluster.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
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
                        withId("target-outlook", label(form.outlook(), "field-error")),
                        spacer()),
                "ruled");
        String name = form.savedName();
        if (name != null) {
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
                                        "It is always there and needs no set-up. Its limits and programs are in settings.yaml in the workspace."))
                        : scrolling(fields()));
        setRight(findings());
    }

    private Node fields() {
        VBox sections = styled(new VBox(), "pane-padding");
        for (TargetField.Section section : TargetField.Section.values()) {
            var cells = new ArrayList<Node>();
            if (section == TargetField.Section.CLUSTER && form.savedName() == null) {
                cells.add(cell(
                        "Name *",
                        ClusterSettings.NAME,
                        input(ClusterSettings.NAME, ""),
                        "What submissions call it, such as prod-east."));
            }
            Stream.of(TargetField.values())
                    .filter(field -> field.section() == section)
                    .forEach(field -> cells.add(cell(
                            field.title() + (field.required() ? " *" : ""),
                            field.key(),
                            control(field),
                            field.help())));
            sections.getChildren().add(label(section.title(), "form-section"));
            cells.stream()
                    .gather(Gatherers.windowFixed(COLUMNS))
                    .forEach(row -> sections.getChildren().add(columns(14, Collections.nCopies(COLUMNS, 1), row)));
        }
        return sections;
    }

    private Node control(TargetField field) {
        if (field.choices().isEmpty() && field != TargetField.CONTEXT) {
            return input(field.key(), field.fallback());
        }
        ComboBox<String> box =
                withId("target-" + field.key(), new ComboBox<>(FXCollections.observableArrayList(field.choices())));
        box.setMaxWidth(Double.MAX_VALUE);
        if (field == TargetField.CONTEXT) {
            box.setPlaceholder(label("This kubeconfig has no context.", "muted"));
            // New items would clear the choice, and so count as an edit.
            form.contexts().subscribe(contexts -> {
                String chosen = box.getValue();
                box.getItems().setAll(contexts);
                box.setValue(chosen);
            });
        }
        box.valueProperty().bindBidirectional(form.field(field.key()));
        return box;
    }

    private TextField input(String key, String prompt) {
        return withId("target-" + key, checkedInput(form.field(key), prompt, form.error(key)));
    }

    private Node cell(String caption, String key, Node control, String help) {
        VBox cell = captioned(caption, control, form.error(key));
        cell.getChildren().add(shownWhen(form.error(key).map(String::isEmpty), wrapped(label(help, "field-help"))));
        return cell;
    }

    private Node findings() {
        VBox list = withId("findings", styled(new VBox(), "pane-padding", "findings"));
        form.findings()
                .subscribe(checks -> list.getChildren()
                        .setAll(checks.stream().map(TargetFormView::finding).toList()));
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

    private static Node finding(Check check) {
        Label title = label("", "stage-title");
        String word = check.name() + " · " + Units.word(check.result());
        show(
                switch (check.result()) {
                    case OK -> new Badge(Icon.DONE, word, Tone.SUCCESS);
                    case WARNING -> new Badge(Icon.WARNING, word, Tone.WARNING);
                    case FAILED -> new Badge(Icon.FAILED, word, Tone.DANGER);
                },
                title);
        var box = new VBox(2, title, copyable(wrapped(label(check.detail(), "muted"))));
        if (check.fix() != null) {
            box.getChildren().add(copyable(wrapped(label(check.fix()))));
        }
        return box;
    }
}
