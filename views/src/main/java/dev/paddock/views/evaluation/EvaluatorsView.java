package dev.paddock.views.evaluation;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.form.FormCells;
import dev.paddock.views.widgets.Findings;
import java.util.Collections;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The three evaluators side by side, over the conversations. */
final class EvaluatorsView extends VBox {
    EvaluatorsView(EvaluatorsViewModel model) {
        List<Node> panels =
                model.evaluators().stream().map(EvaluatorsView::panel).toList();
        panels.stream().skip(1).forEach(panel -> styled(panel, "side-panel"));
        panels.forEach(panel -> GridPane.setVgrow(panel, Priority.ALWAYS));
        var first = withId("first-conversation", new TextArea());
        first.textProperty().bind(model.firstConversation());
        first.setEditable(false);
        first.setWrapText(true);
        first.setPrefRowCount(4);
        first.setMinHeight(USE_PREF_SIZE);
        first.setAccessibleText("The first conversation");
        var showFirst = withId("show-first-conversation", rigid(new ToggleButton("Show the first")));
        // A new file is shown unasked, so that a misreading is seen at once.
        model.firstConversation()
                .addListener((_, before, _) -> showFirst.setSelected(showFirst.isSelected() || !before.isEmpty()));
        getChildren()
                .addAll(
                        growing(columns(0, Collections.nCopies(panels.size(), 1), panels)),
                        shownWhen(showFirst.selectedProperty(), first),
                        styled(
                                bar(
                                        withId("conversations", label(model.conversations())),
                                        spacer(),
                                        showFirst,
                                        button("Use the built-in ones", null, model::useBuiltInConversations),
                                        button("Import conversations…", Icon.IMPORT, model::importConversations)),
                                "footer"));
    }

    private static Node panel(EvaluatorViewModel model) {
        String id = Units.word(model.role());
        Label status = label("", "chip");
        model.isSet()
                .subscribe(set -> show(
                        set
                                ? new Badge(Icon.DONE, "set", Tone.SUCCESS)
                                : new Badge(Icon.QUEUED, "not set", Tone.NEUTRAL),
                        status));
        Node scroll = scrolling(styled(
                new VBox(
                        wrapped(label(model.role().purpose(), "muted")),
                        withId(
                                id + "-findings",
                                shownWhen(
                                        model.findings().map(checks -> !checks.isEmpty()),
                                        Findings.of(model.findings()))),
                        shownWhen(model.testing().loading(), label("Testing…", "muted")),
                        shownWhen(
                                model.testing().error().isNotEmpty(),
                                wrapped(label(model.testing().error(), "field-error"))),
                        new FormCells(model.form(), id + "-").grid(2)),
                "pane-padding"));
        var panel = new VBox(
                styled(bar(label(model.role().title(), "heading"), status), "section-bar"),
                growing(scroll),
                bar(
                        shownWhen(
                                model.isSet(),
                                button("Remove", Icon.DELETE, model::remove, Styles.DANGER, Styles.BUTTON_OUTLINED)),
                        spacer(),
                        withId("test-" + id, button("Test", Icon.TEST, model::test)),
                        withId(
                                "save-" + id,
                                enabledWhen(
                                        model.form().changed(), button("Save", null, model::save, Styles.ACCENT)))));
        panel.setMinHeight(0);
        panel.setPrefHeight(0);
        return panel;
    }
}
