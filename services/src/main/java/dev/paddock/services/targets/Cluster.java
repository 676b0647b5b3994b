package dev.paddock.services.targets;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.sizing.GpuNode;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.Proposal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A target on other computers, which can run several replicas and is shared with other people. */
public interface Cluster extends Target, AutoCloseable {
    /** Throws, with the reason, unless the cluster answers and accepts the credentials. */
    void ping();

    /** The manifests of a submission whose model has not been looked at yet. Uses no network. */
    String preview(SubmissionId id, Spec spec);

    /**
     * Throws if the job or the server could never start here.
     *
     * @return warnings
     */
    List<String> preflight(Servers.Definition server);

    /** The GPUs that a replica could have. The cluster is asked only about another type than the target's own. */
    GpuNode gpuNode(Serving serving);

    /** Runs a short pod from each image, and says whether it could do what a deployment needs. It may take minutes. */
    List<Check> trial();

    /** Needs only the kubeconfig and the context to be set, and changes nothing. */
    Proposal discover();

    void scale(String server, int replicas);

    /** Deletes one pod of this workspace's server, which the cluster then replaces. */
    void restart(String server, String replica);

    /**
     * @param address its path at the gateway
     * @param problem why no gateway has taken it as it now is; null if one has, or it is gone
     */
    record RouteStatus(String address, @Nullable Problem problem) {}

    /**
     * Makes an endpoint's route at the cluster's gateway lead to these servers, or with none removes it.
     *
     * @param weights by the servers' names. It is asked after the route has been read, and a route that has changed since is not
     *     written, so two engines cannot undo each other's newer word.
     */
    RouteStatus route(String endpoint, boolean isPublic, Supplier<Map<String, Integer>> weights);

    /** The model servers in its namespace that this workspace did not create. */
    Map<DeploymentKey, ObservedServer> others();

    /** What one of those has printed from a time on, as far as its nodes still have it. */
    List<Workloads.Line> outputOf(DeploymentKey other, Instant from);

    /** Where the DCGM exporters of these nodes answer; none if there are none, or they may not be seen. */
    List<String> gpuExporters(Set<String> nodes);

    Inventory inventory();

    @Override
    default List<Inventory.Resource> resources() {
        return inventory().resources();
    }

    @Override
    void close();
}
