package dev.paddock.views.rating;

import dev.paddock.model.rating.Contestants;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.Services;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** Joins this package's views with their view models, and those with their services. */
public record RatingViews(ViewContext context, Services services) {
    public Node leaderboard(
            ObservableValue<Boolean> showing,
            ObjectProperty<LeaderboardPage> page,
            Consumer<SubmissionId> open,
            Runnable openArena) {
        var board = new LeaderboardViewModel(context, services.leaderboards(), showing);
        return new LeaderboardView(
                board,
                new StandingViewModel(context, services.leaderboards(), board),
                new ImportsViewModel(context, services.imports(), showing, board.pool()::set),
                () -> new ValueViewModel(context, services.costs(), board),
                page,
                open,
                openArena);
    }

    public Node arena(
            ObservableValue<Boolean> showing,
            ObjectProperty<Contestants> among,
            Dialogs dialogs,
            Runnable openEvaluators,
            boolean sample) {
        return new ArenaView(
                new ArenaViewModel(context, services.arena(), among),
                new JudgeViewModel(context, services.evaluations(), services.actions(), among, showing),
                new ContestantsViewModel(context, services.arena(), services.sweeps(), dialogs, among, showing),
                openEvaluators,
                sample);
    }
}
