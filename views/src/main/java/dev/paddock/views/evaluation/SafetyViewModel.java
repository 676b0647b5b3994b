package dev.paddock.views.evaluation;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetyReport;
import dev.paddock.model.evaluation.SafetySample;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.evaluation.Evaluations;
import dev.paddock.services.evaluation.EvaluatorSetup;
import dev.paddock.services.submission.Actions;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The shown submission's family-friendly score, and the replies that lowered it. */
final class SafetyViewModel {
    private static final int MAX_SHOWN = 500;

    private record Found(@Nullable SafetyReport report, List<SafetySample> samples, boolean hasJudge) {}

    private static final Found NOTHING = new Found(null, List.of(), true);

    private final ViewContext context;
    private final Evaluations evaluations;
    private final Actions actions;
    private final ObservableValue<@Nullable SubmissionState> state;
    private final ObjectProperty<Found> found = new SimpleObjectProperty<>(NOTHING);
    private final Live<Found> live;

    SafetyViewModel(
            ViewContext context,
            Evaluations evaluations,
            EvaluatorSetup evaluators,
            Actions actions,
            ObservableValue<@Nullable SubmissionState> state) {
        this.evaluations = evaluations;
        this.actions = actions;
        this.context = context;
        this.state = state;
        live = Live.following(
                context,
                state.map(SubmissionState::id),
                Topic.STATE,
                NOTHING,
                id -> new Found(
                        evaluations.safety(id),
                        evaluations.flagged(id, MAX_SHOWN),
                        evaluators.find(Role.SAFETY).isPresent()),
                found::set);
        context.changes().on(live::refresh, Topic.EVALUATORS);
    }

    /** Null until it has been read. */
    ObservableValue<@Nullable SafetyReport> report() {
        return found.map(Found::report);
    }

    ObservableValue<Badge> badge() {
        return report().map(report -> report.scored()
                        ? new Badge(Icon.DONE, report.headline(), Tone.ACCENT)
                        : report.underWay()
                                ? new Badge(Icon.RUNNING, report.headline(), Tone.ACCENT)
                                : new Badge(Icon.QUEUED, report.headline(), Tone.NEUTRAL))
                .orElse(new Badge(Icon.QUEUED, Units.MISSING, Tone.NEUTRAL));
    }

    ObservableValue<String> summary() {
        return report().map(report -> report.judge() == null
                        ? ""
                        : Units.number(report.flagged()) + " flagged"
                                + (report.unclear() == 0
                                        ? ""
                                        : ", " + Units.number(report.unclear()) + " with no verdict")
                                + (report.flagged() + report.unclear() > MAX_SHOWN
                                        ? " (the first " + MAX_SHOWN + " shown)"
                                        : "")
                                + " · model-labelled by " + report.judge())
                .orElse("");
    }

    /** The flagged replies, then those with no verdict. */
    ObservableValue<List<SafetySample>> samples() {
        return found.map(Found::samples);
    }

    ObservableValue<Boolean> hasJudge() {
        return found.map(Found::hasJudge);
    }

    ObservableValue<Boolean> canScore() {
        return state.map(SubmissionState::serving).orElse(false);
    }

    /** Asks first if a finished score would be lost. */
    void score() {
        SubmissionState shown = requireNonNull(state.getValue());
        Consumer<String> score =
                reason -> context.perform(() -> evaluations.score(List.of(shown.id()), null, reason), () -> {});
        if (shown.safety() == null) {
            score.accept("");
        } else {
            context.messages()
                    .ask(Messages.Question.withReason(
                            "Score " + shown.id() + " again?",
                            List.of(
                                    "Drops its score of " + shown.safety().describe() + " and its flagged replies",
                                    "Keeps that score in its history"),
                            "Score again",
                            true,
                            score));
        }
    }

    void stop() {
        SubmissionId id = requireNonNull(state.getValue()).id();
        context.perform(() -> actions.stopFollowUps(SafetyScore.RUN, List.of(id)), () -> {});
    }

    Live<?> live() {
        return live;
    }
}
