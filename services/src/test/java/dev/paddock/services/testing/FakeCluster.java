package dev.paddock.services.testing;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.sizing.GpuNode;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.Proposal;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.targets.TargetKind;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.inference.Address;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.source.Sources;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.ObservedServer;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Workloads;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A cluster in memory, on whose Hub every repository holds the same tiny model. */
public final class FakeCluster extends FakeTarget implements Cluster {
    public static final String NAME = "prod";

    /** Listed beside its own servers and weights. */
    public final List<Inventory.Resource> strays = new CopyOnWriteArrayList<>();

    /** If set, it takes the place of the tiny model. */
    public volatile Sources.Repositories hub;

    /** If set, the preflight throws it. */
    public volatile StageException refusal;

    public volatile boolean quantizedAlready;

    /** What {@link #others} finds. */
    public final Map<DeploymentKey, ObservedServer> others = new ConcurrentHashMap<>();

    public final List<String> restarted = new CopyOnWriteArrayList<>();

    /** The weights of each endpoint's servers. */
    public final Map<String, Map<String, Integer>> routes = new ConcurrentHashMap<>();

    public final List<String> exporters = new CopyOnWriteArrayList<>();

    private final Path repository;
    private volatile ClusterSettings settings;

    FakeCluster(Path repository) {
        this.repository = repository;
        gpus = 1;
    }

    Cluster with(ClusterSettings chosen) {
        settings = chosen;
        return this;
    }

    @Override
    public TargetId id() {
        return new TargetId(settings.name(), TargetKind.CLUSTER);
    }

    @Override
    public Sources sources() {
        return new Sources(hub != null ? hub : (_, _) -> new Sources((_, _) -> null).open(repository.toString(), null));
    }

    @Override
    public Optional<Integer> gpuCap() {
        return settings.optionalNumber(TargetField.MAX_GPUS);
    }

    @Override
    public WeightsPlan adapt(WeightsPlan plan, Spec spec, ModelDescription model) {
        return quantizedAlready ? plan.with(Spec.UNQUANTIZED, Map.of()) : plan;
    }

    @Override
    public void ping() {
        servers.observe("");
    }

    @Override
    public String preview(SubmissionId id, Spec spec) {
        return "would serve " + DeploymentName.createdFor(id).value();
    }

    @Override
    public List<String> preflight(Servers.Definition server) {
        if (refusal != null) {
            throw refusal;
        }
        return List.of();
    }

    @Override
    public GpuNode gpuNode(Serving serving) {
        return GpuNode.of(settings);
    }

    @Override
    public List<Check> trial() {
        return List.of(Check.ok("Trial job", "It ran."));
    }

    @Override
    public Proposal discover() {
        ping();
        String type = settings.optional(TargetField.GPU_TYPE).orElse("H100");
        return new Proposal(
                List.of(
                        new Proposal.Setting(TargetField.NAMESPACE, "found", "It is there."),
                        new Proposal.Setting(
                                TargetField.GPU_TYPE,
                                type,
                                "It is there.",
                                List.of(type.equals("H100") ? "L4" : "H100")),
                        new Proposal.Setting(TargetField.GPU_MEMORY_GB, type.equals("H100") ? 80 : 22, "It says so.")),
                List.of());
    }

    @Override
    public void scale(String server, int replicas) {
        servers.existing.replace(server, new Servers.Running(new Address(model.url()), replicas, replicas, null));
    }

    @Override
    public Inventory inventory() {
        ping();
        var resources = new ArrayList<>(strays);
        resources.addAll(super.resources());
        List<Inventory.Holder> holders = servers.existing.keySet().stream()
                .map(name -> new Inventory.Holder("models", name + "-pod", name, "H100", gpus, Instant.EPOCH))
                .toList();
        return new Inventory(List.of(new Inventory.Pool("H100", 1, 8, holders.size())), holders, resources, List.of());
    }

    @Override
    public List<Inventory.Resource> resources() {
        return inventory().resources();
    }

    @Override
    public void remove(Inventory.Resource resource) {
        strays.remove(resource);
        super.remove(resource);
    }

    @Override
    public void close() {}

    @Override
    public void restart(String server, String replica) {
        restarted.add(replica);
    }

    @Override
    public RouteStatus route(String endpoint, boolean isPublic, Supplier<Map<String, Integer>> weights) {
        ping();
        routes.put(endpoint, weights.get());
        routes.remove(endpoint, Map.of());
        return new RouteStatus("/models/" + endpoint + "/v1", null);
    }

    @Override
    public Map<DeploymentKey, ObservedServer> others() {
        return Map.copyOf(others);
    }

    @Override
    public List<Workloads.Line> outputOf(DeploymentKey other, Instant from) {
        return List.of(new Workloads.Line(from, LogLine.Level.INFO, "output of " + other.name()));
    }

    @Override
    public List<String> gpuExporters(Set<String> nodes) {
        return exporters;
    }
}
