package dev.paddock.views.targets;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.Services;
import dev.paddock.views.context.ViewContext;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** Joins this package's views with their view models, and those with their services. */
public record TargetViews(ViewContext context, Services services) {
    public Node cluster(
            TargetsViewModel targets,
            ObservableValue<Boolean> showing,
            Consumer<SubmissionId> open,
            Runnable addCluster,
            boolean sample) {
        return new ClusterView(
                new ClusterViewModel(
                        context,
                        services.clusters(),
                        sample ? new SimpleStringProperty(TargetId.SAMPLE.name()) : targets.cluster(),
                        showing),
                targets,
                open,
                addCluster);
    }

    public Node settings(SettingsViewModel model) {
        return new SettingsView(model);
    }
}
