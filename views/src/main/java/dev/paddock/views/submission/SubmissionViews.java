package dev.paddock.views.submission;

import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.Services;
import dev.paddock.views.context.ViewContext;
import java.util.Map;
import java.util.function.BiConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Joins this package's views with their view models, and those with their services. */
public record SubmissionViews(ViewContext context, Services services) {
    public Node configuration(ObservableValue<@Nullable SubmissionState> state) {
        return new ConfigurationView(new ConfigurationViewModel(context, state));
    }

    public Node chat(
            ObservableValue<@Nullable SubmissionState> state,
            BiConsumer<Submission, Map<String, Object>> saveAsVersion) {
        return new ChatView(new ChatViewModel(context, services.chat(), state), saveAsVersion);
    }
}
