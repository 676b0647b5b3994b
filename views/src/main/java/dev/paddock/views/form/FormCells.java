package dev.paddock.views.form;

import static dev.paddock.views.widgets.Widgets.captioned;
import static dev.paddock.views.widgets.Widgets.checkedInput;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.linesInput;
import static dev.paddock.views.widgets.Widgets.link;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.toggleSwitch;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.Rule;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/**
 * A form's fields as controls, each with its caption and its help or its mistake.
 *
 * @param prefix begins each control's id
 */
public record FormCells(FormViewModel<?> form, String prefix) {
    /** Those that apply, side by side in {@code count} columns. */
    public Node grid(int count) {
        Map<FormField, Node> cells = form.fields().stream().collect(Collectors.toMap(field -> field, this::cell));
        GridPane grid = columns(14, Collections.nCopies(count, 1), List.of());
        grid.setVgap(8);
        form.field(form.fields().getFirst().key()).subscribe(mode -> {
            List<Node> shown = form.fields().stream()
                    .filter(field -> field.appliesWith(String.valueOf(mode)))
                    .map(cells::get)
                    .toList();
            // The first stays where it is, so that it keeps the focus.
            grid.getChildren().retainAll(shown.getFirst());
            for (int i = grid.getChildren().size(); i < shown.size(); i++) {
                grid.add(shown.get(i), i % count, i / count);
            }
        });
        return grid;
    }

    public Node cell(FormField field) {
        return cell(field, control(field));
    }

    public Node cell(FormField field, Node control) {
        ObservableValue<String> error = form.error(field.key());
        VBox cell =
                captioned(field.title() + (field.required() ? " *" : ""), withId(prefix + field.key(), control), error);
        cell.getChildren().add(shownWhen(error.map(String::isEmpty), wrapped(label(field.help(), "field-help"))));
        return cell;
    }

    public ComboBox<String> choices(FormField field) {
        var box = new ComboBox<>(FXCollections.observableArrayList(field.choices()));
        box.setMaxWidth(Double.MAX_VALUE);
        link(box, box.valueProperty(), form.field(field.key()));
        return box;
    }

    private Node control(FormField field) {
        if (field.isFlag()) {
            return flag(field);
        }
        if (!field.choices().isEmpty()) {
            return choices(field);
        }
        return field.rule().equals(Rule.LINES)
                ? linesInput(form.field(field.key()), 4)
                : checkedInput(form.field(field.key()), field.fallback(), form.error(field.key()));
    }

    private Node flag(FormField field) {
        StringProperty text = form.field(field.key());
        return styled(
                named(field.title(), toggleSwitch("", text.isEqualTo("yes"), on -> text.set(on ? "yes" : "no"))),
                "form-switch");
    }
}
