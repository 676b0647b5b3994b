package dev.paddock.views.targets;

import static dev.paddock.views.widgets.Widgets.checkedInput;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.linesInput;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.views.form.FormCells;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The few fields that a cluster needs, and under them the others, folded by section. */
final class TargetFieldsView extends VBox {
    private static final int COLUMNS = 2;

    private final TargetFormViewModel form;
    private final FormCells controls;

    TargetFieldsView(TargetFormViewModel form) {
        this.form = form;
        controls = new FormCells(form.fields(), "target-");
        styled(this, "pane-padding");
        var essential = new ArrayList<Node>();
        if (form.savedName() == null) {
            essential.add(controls.cell(TargetFormViewModel.NAME));
        }
        Stream.of(TargetField.values())
                .filter(TargetField::essential)
                .map(this::cell)
                .forEach(essential::add);
        getChildren().addAll(rows(essential));
        getChildren().add(label("More settings", "form-section"));
        getChildren()
                .add(new VBox(Stream.of(TargetField.Section.values())
                        .map(this::folded)
                        .toArray(Node[]::new)));
    }

    private Node folded(TargetField.Section section) {
        List<TargetField> fields = section.folded();
        var content = new VBox(8);
        content.getChildren()
                .addAll(rows(fields.stream()
                        .filter(field -> field != TargetField.POD_PATCH)
                        .map(this::cell)
                        .toList()));
        if (fields.contains(TargetField.POD_PATCH)) {
            content.getChildren().add(cell(TargetField.POD_PATCH));
        }
        TitledPane pane = withId(
                "section-" + Units.word(section), styled(new TitledPane("", content), "folded-section", Styles.DENSE));
        pane.textProperty()
                .bind(form.setIn(section)
                        .map(count -> section.title() + (count.intValue() == 0 ? "" : " · " + count + " set")));
        pane.setAnimated(false);
        pane.setExpanded(false);
        // A mistake is never out of sight.
        fields.forEach(field -> form.fields()
                .error(field.key())
                .subscribe(error -> pane.setExpanded(pane.isExpanded() || !error.isEmpty())));
        return pane;
    }

    private Node cell(TargetField field) {
        FormField described = field.formField();
        return switch (field) {
            case KUBECONFIG ->
                controls.cell(
                        described,
                        beside(
                                withId(
                                        "target-kubeconfig-file",
                                        checkedInput(
                                                form.field(field.key()),
                                                "",
                                                form.fields().error(field.key()))),
                                withId(
                                        "browse-kubeconfig",
                                        iconButton("Choose kubeconfig files", Icon.FOLDER, form::browse))));
            case CONTEXT -> controls.cell(described, contexts(described));
            case POD_PATCH -> controls.cell(described, patch());
            default -> controls.cell(described);
        };
    }

    private ComboBox<String> contexts(FormField field) {
        ComboBox<String> box = controls.choices(field);
        box.setPlaceholder(label("This kubeconfig has no context.", "muted"));
        // New items would clear the choice, and so count as an edit.
        form.contexts().subscribe(contexts -> {
            String chosen = box.getValue();
            box.getItems().setAll(contexts);
            box.setValue(chosen);
        });
        return box;
    }

    private TextArea patch() {
        TextArea area = linesInput(form.field(TargetField.POD_PATCH.key()), 7);
        area.setPromptText("runtimeClassName: nvidia");

        return area;
    }

    private static Node beside(Node input, Node button) {
        var row = new HBox(4, growing(input), button);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    private static List<GridPane> rows(List<Node> cells) {
        return cells.stream()
                .gather(Gatherers.windowFixed(COLUMNS))
                .map(row -> columns(14, Collections.nCopies(COLUMNS, 1), row))
                .toList();
    }
}
