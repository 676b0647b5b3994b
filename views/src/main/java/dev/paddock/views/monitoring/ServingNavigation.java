package dev.paddock.views.monitoring;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.views.context.Page;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where the Serving screen and its alerts lead. */
public interface ServingNavigation {
    /** The tabs of one deployment, in their order. */
    enum DeploymentPage implements Page {
        METRICS,
        REPLICAS,
        LOGS,
        ALERTS,
        CONFIGURATION
    }

    /** @param moment null for now */
    void openDeployment(DeploymentKey key, DeploymentPage page, @Nullable Instant moment);

    void openServing();

    void open(SubmissionId id);

    void openTarget(String name);

    void openEngines();

    void loadTest(DeploymentSummary deployment);
}
