package dev.paddock.views.workspace;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.model.fields.FormField;
import dev.paddock.views.form.FormCells;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** The settings, by section. */
final class WorkspaceView extends BorderPane {
    private static final int COLUMNS = 4;

    WorkspaceView(WorkspaceViewModel model) {
        setTop(styled(
                bar(
                        label("This workspace", "heading"),
                        label(model.form().outlook(), "field-error"),
                        spacer(),
                        withId(
                                "save-settings",
                                enabledWhen(model.form().changed(), button("Save", null, model::save, Styles.ACCENT)))),
                "ruled"));
        var cells = new FormCells(model.form(), "setting-");
        VBox sections = styled(new VBox(), "pane-padding");
        model.form().fields().stream()
                .collect(Collectors.groupingBy(
                        WorkspaceView::section,
                        LinkedHashMap::new,
                        Collectors.mapping(cells::cell, Collectors.toList())))
                .forEach((title, fields) -> {
                    sections.getChildren().add(label(title, "form-section"));
                    fields.stream()
                            .gather(Gatherers.windowFixed(COLUMNS))
                            .forEach(row ->
                                    sections.getChildren().add(columns(14, Collections.nCopies(COLUMNS, 1), row)));
                });
        setCenter(scrolling(sections));
    }

    private static String section(FormField field) {
        return switch (field.key().replaceFirst("\\..*", "")) {
            case "window" -> "Window";
            case "engine" -> "Engine";
            case "local" -> "The local target";
            default -> "Store";
        };
    }
}
