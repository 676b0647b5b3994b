package dev.paddock.views.logs;

import dev.paddock.model.logs.LogMatch;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.Services;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.widgets.Fillable;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Joins this package's views with their view models, and those with their services. */
public record LogViews(ViewContext context, Services services) {
    public Node log(ObservableValue<@Nullable SubmissionState> state, LogPlace place) {
        return new Fillable(
                state.map(shown -> "The log of " + shown.id()),
                new LogView(new LogViewModel(context, services.logs(), services.submissions(), state, place)));
    }

    public Node search(Consumer<LogMatch> open) {
        return new LogSearchView(new LogSearchViewModel(context, services.logs()), open);
    }
}
