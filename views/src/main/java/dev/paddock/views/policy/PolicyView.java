package dev.paddock.views.policy;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.toggleSwitch;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.policy.Finding;
import dev.paddock.model.submission.Action;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.form.FormCells;
import dev.paddock.views.widgets.Placeholder;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The rules on the left, and what they would do beside them. */
final class PolicyView extends BorderPane {
    PolicyView(PolicyViewModel model) {

        setTop(styled(
                bar(
                        label(model.title(), "heading"),
                        label(model.form().outlook(), "field-error"),
                        spacer(),
                        withId("save-policy", enabledWhen(model.form().changed(), button("Save", null, model::save))),
                        withId("policy-on", toggleSwitch("Carry it out", model.enabled(), on -> {
                            if (on) {
                                model.switchOn();
                            } else {
                                model.switchOff();
                            }
                        }))),
                "ruled"));
        ScrollPane rules = scrolling(styled(
                new VBox(
                        new FormCells(model.form(), "policy-").grid(2),
                        wrapped(label(
                                "An empty rule is not applied. Protected models are spared, and each action writes its evidence into the model's history. It acts while this window or another engine runs.",
                                "muted"))),
                "pane-padding"));
        rules.setPrefWidth(500);
        setLeft(rules);
        VBox list = withId("policy-preview", styled(new VBox(), "pane-padding", "findings"));
        model.findings()
                .subscribe(findings -> list.getChildren()
                        .setAll(findings.stream().map(PolicyView::finding).toList()));
        setCenter(styled(
                new VBox(
                        styled(bar(label("What these rules would do now", "section-title")), "section-bar"),
                        withId(
                                "policy-warning",
                                shownWhen(
                                        model.warning().isNotEmpty(),
                                        wrapped(label(model.warning(), "field-warning", "pane-padding")))),
                        growing(new StackPane(
                                scrolling(list),
                                shownWhen(
                                        model.findings().map(List::isEmpty),
                                        Placeholder.of(
                                                model.live(),
                                                Placeholder.message(
                                                        Icon.DONE, "Nothing to do", label(model.emptyReason()))))))),
                "side-panel"));
    }

    private static Node finding(Finding finding) {
        Label title = label("", "stage-title");
        show(
                finding.due()
                        ? new Badge(
                                finding.action() == Action.TEARDOWN ? Icon.DELETE : Icon.PAUSED,
                                finding.action().title() + " " + finding.id(),
                                Tone.DANGER)
                        : new Badge(Icon.PROTECTED, "Spare " + finding.id() + ": " + finding.spared(), Tone.NEUTRAL),
                title);
        return new VBox(2, title, copyable(wrapped(label(finding.evidence()))));
    }
}
