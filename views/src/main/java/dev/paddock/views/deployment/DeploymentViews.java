package dev.paddock.views.deployment;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.Services;
import dev.paddock.views.context.ViewContext;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Joins this package's views with their view models, and those with their services. */
public record DeploymentViews(ViewContext context, Services services) {
    public Node manifest(ObservableValue<@Nullable SubmissionId> id) {
        return new ManifestView(new ManifestViewModel(context, services.submitter(), services.submissions(), id));
    }
}
