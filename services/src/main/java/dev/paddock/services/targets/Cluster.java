package dev.paddock.services.targets;

import dev.paddock.model.cluster.Inventory;
import dev.paddock.model.spec.Spec;
import dev.paddock.model.submission.SubmissionId;

/** A target on other computers, which can run several replicas and is shared with other people. */
public interface Cluster extends Target, AutoCloseable {
    /** Throws, with the reason, unless the cluster answers and accepts the credentials. */
    void ping();

    /** The manifests of a submission whose model has not been looked at yet. Uses no network. */
    String preview(SubmissionId id, Spec spec);

    void scale(String server, int replicas);

    Inventory inventory();

    /** Deletes one of this workspace's resources, and returns once it is seen gone. */
    void remove(Inventory.Resource resource);

    @Override
    void close();
}
