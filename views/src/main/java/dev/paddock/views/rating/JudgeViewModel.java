package dev.paddock.views.rating;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Contestants;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.evaluation.Evaluations;
import dev.paddock.services.submission.Actions;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What goes on around the Arena: who could take part, the judge's battles, and the latest results. */
final class JudgeViewModel {
    private final ViewContext context;
    private final Evaluations evaluations;
    private final Actions actions;

    private final ObservableValue<Contestants> among;
    private final ObjectProperty<Evaluations.@Nullable BattleOverview> overview = new SimpleObjectProperty<>();
    private final StringProperty count = new SimpleStringProperty("20");
    private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");
    private final Live<Evaluations.BattleOverview> live;

    JudgeViewModel(
            ViewContext context,
            Evaluations evaluations,
            Actions actions,
            ObservableValue<Contestants> among,
            ObservableValue<Boolean> showing) {
        this.among = among;
        this.evaluations = evaluations;
        this.actions = actions;
        this.context = context;
        live = new Live<>(context.tasks(), overview::set);
        // Chosen contestants meet wherever they are.
        context.scope()
                .flatMap(scope -> among.map(chosen -> chosen.ids().isEmpty() ? scope : ""))
                .subscribe(scope -> live.show(() -> evaluations.battles(scope.isEmpty() ? null : scope)));
        live.followWhile(showing, context.changes(), Topic.STATE, Topic.RATINGS, Topic.EVALUATORS);
        count.subscribe((_, _) -> error.set(""));
    }

    /** How many models could take part. */
    ObservableValue<Integer> answering() {
        return overview.map(now -> now.answering().size()).orElse(0);
    }

    ObservableValue<String> counts() {
        return overview.map(now -> Units.count(now.answering().size(), "model") + " serving · "
                        + Units.count(now.counts().getOrDefault(BattleSource.ARENA, 0L), "vote") + " · "
                        + Units.number(now.counts().getOrDefault(BattleSource.JUDGE, 0L)) + " model-judged")
                .orElse("");
    }

    /** Null if none is set. */
    ObservableValue<@Nullable String> judge() {
        return overview.map(Evaluations.BattleOverview::judge);
    }

    ObservableValue<List<Battle>> latest() {
        return overview.map(Evaluations.BattleOverview::latest).orElse(List.of());
    }

    ObservableValue<Boolean> running() {
        return overview.map(now -> now.judging().stream().anyMatch(state -> state.hasOpen(Battle.RUN)))
                .orElse(false);
    }

    /** A line for each model whose battles are under way or have failed. */
    ObservableValue<String> progress() {
        return overview.map(now ->
                        now.judging().stream().map(JudgeViewModel::describe).collect(joining("\n")))
                .orElse("");
    }

    StringProperty count() {
        return count;
    }

    ReadOnlyStringProperty error() {
        return error.getReadOnlyProperty();
    }

    Live<?> live() {
        return live;
    }

    void start() {
        String text = count.get().strip();
        if (!text.matches("\\d{1,9}")) {
            error.set("Give a whole number.");
            return;
        }
        boolean onOneTarget = among.getValue().ids().isEmpty() && context.scopedTarget() != null;
        if (onOneTarget && answering().getValue() < 2) {
            error.set("Fewer than two models are answering on " + context.scopedTarget() + ".");
            return;
        }
        List<SubmissionId> only = onOneTarget
                ? requireNonNull(overview.get()).answering()
                : among.getValue().ids();
        var _ = context.tasks()
                .run(() -> evaluations.judge(List.of(), only, Integer.parseInt(text)), _ -> error.set(""), error::set);
    }

    void stop() {
        List<SubmissionId> ids = requireNonNull(overview.get()).judging().stream()
                .map(SubmissionState::id)
                .toList();
        context.perform(() -> actions.stopFollowUps(Battle.RUN, ids), () -> {});
    }

    private static String describe(SubmissionState state) {
        Run run = state.latest(Battle.RUN).orElseThrow();
        return state.id() + ": "
                + run.currentStage()
                        .map(StageRun::progress)
                        .map(Progress::describe)
                        .orElse(Units.word(run.shownState()))
                + (run.problem() == null ? "" : ". " + run.problem().cause());
    }
}
