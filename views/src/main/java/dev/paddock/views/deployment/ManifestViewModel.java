package dev.paddock.views.deployment;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.submission.Submissions;
import dev.paddock.services.submission.Submitter;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What the shown submission's server was created from or, on a cluster, will be. */
final class ManifestViewModel {
    private final ReadOnlyStringWrapper text = new ReadOnlyStringWrapper("");
    private final Live<String> live;

    ManifestViewModel(
            ViewContext context,
            Submitter submitter,
            Submissions submissions,
            ObservableValue<@Nullable SubmissionId> shown) {
        live = Live.following(
                context,
                shown,
                Topic.STATE,
                "",
                id -> submitter.manifest(submissions.state(id).submission()).orElse(""),
                text::set);
    }

    /** Empty if there is none yet. */
    ReadOnlyStringProperty text() {
        return text.getReadOnlyProperty();
    }

    Live<?> live() {
        return live;
    }
}
