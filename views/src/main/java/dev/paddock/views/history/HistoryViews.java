package dev.paddock.views.history;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.Services;
import dev.paddock.views.context.ViewContext;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Joins this package's views with their view models, and those with their services. */
public record HistoryViews(ViewContext context, Services services) {
    public Node activity(ObservableValue<Boolean> showing, EnginesViewModel engines, Consumer<SubmissionId> open) {
        return new ActivityView(new ActivityViewModel(context, services.history(), showing), engines, open);
    }

    public Node history(ObservableValue<@Nullable SubmissionId> id) {
        return new HistoryView(new HistoryViewModel(context, services.history(), id));
    }

    /** One line, shown while the submission has a note. */
    public Node latestNote(ObservableValue<@Nullable SubmissionId> id) {
        return HistoryView.latestNote(HistoryViewModel.latestNote(context, services.history(), id));
    }
}
