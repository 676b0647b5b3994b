package dev.paddock.views.evaluation;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;
import static java.util.Objects.requireNonNull;

import dev.paddock.model.evaluation.Judgement;
import dev.paddock.model.evaluation.SafetyReport;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Escapes;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The score on top, the flagged replies under it, and the chosen one in full beside them. */
final class SafetyView extends VBox {
    SafetyView(SafetyViewModel model, Runnable setJudge) {
        ObservableValue<@Nullable SafetyReport> report = model.report();
        ObservableValue<Boolean> underWay = report.map(SafetyReport::underWay).orElse(false);
        Label score = withId("safety-score", label("", "chip"));
        score.setMinWidth(USE_PREF_SIZE);
        model.badge().subscribe(badge -> show(badge, score));
        Button start = withId("score", enabledWhen(model.canScore(), button("", Icon.START, model::score)));
        start.textProperty()
                .bind(report.map(
                        found -> found.score() != null ? "Score again" : found.labelled() > 0 ? "Continue" : "Score"));
        VBox reason = styled(
                new VBox(copyable(wrapped(label(report.map(SafetyReport::reason).map(Problem::toString))))), "problem");
        report.map(found -> found.judge() == null ? Tone.NEUTRAL : Tone.WARNING)
                .orElse(Tone.NEUTRAL)
                .subscribe(tone -> tone.applyTo(reason));

        TableView<SafetySample> table = withId(
                "flagged",
                Tables.following(
                        model.samples(),
                        SafetySample::number,
                        Placeholder.of(
                                model.live(),
                                label(
                                        report.map(found -> found.labelled() == 0
                                                ? "Flagged replies appear here."
                                                : "No reply was flagged."),
                                        "muted")),
                        List.of(
                                Tables.fixed("Reply", 70, sample -> String.valueOf(sample.number())),
                                Tables.badges("Verdict", 110, sample -> new SimpleObjectProperty<>(badge(sample))),
                                Tables.fixed(
                                        "The judge said",
                                        150,
                                        sample -> requireNonNull(sample.label()).words()),
                                Tables.fixed("The model said", 420, sample -> Escapes.escape(sample.reply())))));
        table.setAccessibleText("Flagged replies");
        TextArea inFull = styled(
                readOnlyText(table.getSelectionModel()
                        .selectedItemProperty()
                        .map(SafetySample::inFull)
                        .orElse("Select a reply to read its conversation.")),
                "flush");
        inFull.setAccessibleText("The chosen reply, with its conversation");
        inFull.setPrefHeight(0);
        StackPane reader = styled(new StackPane(inFull), "side-panel");
        reader.setMinWidth(400);
        reader.setPrefWidth(400);

        getChildren()
                .addAll(
                        bar(
                                rigid(label("Family friendly", "section-title")),
                                score,
                                label(model.summary(), "muted"),
                                spacer(),
                                shownWhen(
                                        model.hasJudge().map(has -> !has),
                                        button("Set a judge…", Icon.SETTINGS, setJudge)),
                                shownWhen(underWay, button("Stop", Icon.CANCELLED, model::stop)),
                                shownWhen(
                                        underWay.flatMap(
                                                running -> model.hasJudge().map(has -> has && !running)),
                                        start)),
                        withId("unscored", shownWhen(report.map(found -> found.reason() != null), reason)),
                        growing(new HBox(
                                growing(table),
                                shownWhen(model.samples().map(samples -> !samples.isEmpty()), reader))));
    }

    private static Badge badge(SafetySample sample) {
        return requireNonNull(sample.label()).verdict() == Judgement.Verdict.FLAGGED
                ? new Badge(Icon.WARNING, "flagged", Tone.DANGER)
                : new Badge(Icon.QUEUED, "unclear", Tone.NEUTRAL);
    }
}
