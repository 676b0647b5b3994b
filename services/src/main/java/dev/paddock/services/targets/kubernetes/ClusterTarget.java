package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.Gate;
import dev.paddock.model.load.Profiling;
import dev.paddock.model.load.StressPlan;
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
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.runtime.ClusterRuntime;
import dev.paddock.services.runtime.RuntimeOffer;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.source.Hub;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.source.Sources;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.ObservedServer;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.WeightStore;
import dev.paddock.services.targets.Workloads;
import dev.paddock.services.targets.kubernetes.s3.Bucket;
import dev.paddock.services.targets.kubernetes.s3.S3Keys;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A namespace of a Kubernetes cluster, and a bucket. Nothing is contacted until it is needed. */
public final class ClusterTarget implements Cluster {

    private final ClusterSettings settings;
    private final Map<String, String> environment;
    private final ClusterConnection connection;
    private final Bucket bucket;
    private final ClusterWeights weights;
    private final ClusterJobs jobs;
    private final ClusterServers servers;
    private final PodAccess access;
    private final OtherServers others;

    /** @param folder the workspace's, for the tokenizer's native library */
    public ClusterTarget(
            ClusterSettings settings,
            String workspaceId,
            Path folder,
            Map<String, String> environment,
            Secrets secrets,
            InstantSource clock) {
        this.settings = settings;
        this.environment = environment;
        connection = ClusterConnection.of(settings, workspaceId, environment, secrets, clock);
        bucket = new Bucket(
                settings,
                S3Keys.of(
                        settings,
                        () -> ClusterConnection.values(connection.secret(TargetField.CREDENTIALS_SECRET)),
                        environment,
                        secrets,
                        clock),
                clock);
        weights = new ClusterWeights(settings, connection.ownership(), bucket);
        jobs = new ClusterJobs(connection);
        access = new PodAccess(connection);
        servers = new ClusterServers(connection, weights, new TokenCounters(weights, folder), access);
        others = new OtherServers(connection, access);
    }

    @Override
    public TargetId id() {
        return new TargetId(settings.name(), TargetKind.CLUSTER);
    }

    @Override
    public List<RuntimeOffer> runtimes() {
        return Runtimes.CLUSTER.stream()
                .filter(_ -> !settings.watchOnly())
                .map(runtime -> runtime.offer(settings))
                .toList();
    }

    /** With the job's own token, so that a gated model is refused before a GPU is taken for it. */
    @Override
    public Sources sources() {
        var asTheJob = new HashMap<>(environment);
        asTheJob.remove(Secrets.HUB_TOKEN);
        asTheJob.put(Hub.ENDPOINT, settings.text(TargetField.HUB_ENDPOINT));
        connection.hubToken().ifPresent(token -> asTheJob.put(Secrets.HUB_TOKEN, token));
        return new Sources(new Hub(
                asTheJob,
                settings.optional(TargetField.HUB_SECRET)
                        .map(secret -> "the Secret " + secret)
                        .orElse("a Secret, name that as " + settings.describe(TargetField.HUB_SECRET))));
    }

    @Override
    public String chooseRuntime(Spec spec, ModelDescription model) {
        ClusterRuntime runtime = runtimeFor(spec, model);
        RuntimeOffer offer = runtime.offer(settings);
        if (!offer.takes(spec, model)) {
            throw StageException.failed(
                    "The model is in " + Units.word(model.format()) + " format, which " + runtime.name()
                            + " cannot serve with quantization " + spec.quantization() + ".",
                    "Resubmit with another runtime or quantization; `paddock target list` shows what each takes.");
        }
        if (!offer.installed()) {
            throw StageException.failed(
                    "This model needs " + runtime.name() + ", for which the target has no image.",
                    "First " + offer.absence() + ", then retry.");
        }
        runtime.objection(spec, model).ifPresent(problem -> {
            throw new StageException(new Outcome.Failed(problem));
        });
        return runtime.name();
    }

    @Override
    public WeightsPlan adapt(WeightsPlan plan, Spec spec, ModelDescription model) {
        return runtimeFor(spec, model).prepare(plan, spec, model.quantized(), settings);
    }

    @Override
    public int maxParallelRuns() {
        return settings.number(TargetField.MAX_PARALLEL_RUNS);
    }

    @Override
    public Optional<Integer> gpuCap() {
        return settings.optionalNumber(TargetField.MAX_GPUS);
    }

    @Override
    public StressPlan stressPlan(Spec spec) {
        return new StressPlan(
                settings.optionalNumber(TargetField.STRESS_REQUESTS)
                        .orElse(Runtimes.onCluster(spec, false).stressRequests()),
                Duration.ofSeconds(settings.number(TargetField.STRESS_TIMEOUT_S)),
                Gate.of(
                        rank -> settings.optional(field(Gate.key(rank)))
                                .map(Double::valueOf)
                                .orElse(null),
                        settings.number(TargetField.GATE_FAILURES)));
    }

    @Override
    public Profiling profiling() {
        return new Profiling(
                settings.is(TargetField.PROFILE, "auto"), Double.parseDouble(settings.text(TargetField.BUDGET_S)));
    }

    @Override
    public String setting(String key) {
        return settings.describe(field(key));
    }

    @Override
    public void awaitChange(String workload) {
        connection.cache().awaitChange(workload);
    }

    @Override
    public List<Check> doctor() {
        return new Doctor(connection, bucket).examine();
    }

    @Override
    public Jobs jobs() {
        return jobs;
    }

    @Override
    public Servers servers() {
        return servers;
    }

    @Override
    public WeightStore weights() {
        return weights;
    }

    @Override
    public void ping() {
        connection.api().ping();
    }

    @Override
    public String preview(SubmissionId id, Spec spec) {
        var parts = new Manifests(settings, connection.ownership());
        var file = new SourceFile(requireNonNullElse(spec.modelFile(), "MODEL-FILE"), 0, null);
        ClusterRuntime runtime = Runtimes.onCluster(spec, spec.modelFile() != null);
        WeightsPlan plan = runtime.prepare(
                new WeightsPlan(spec.modelRepo(), "COMMIT", spec.quantization(), List.of(file)), spec, false, settings);
        var record = new Weights("WEIGHTS-ID", plan, spec.jobName(DeploymentName.createdFor(id)));
        var server = new Servers.Definition(DeploymentName.createdFor(id).value(), runtime.name(), record, spec);
        var objects = new ArrayList<>(
                new ServerManifest(parts, server, 0).build(!settings.is(TargetField.SERVING, "deployment")));
        objects.add(new JobManifest(parts).build(record));
        return "# A preview. The commit, the files, GPUs, memory and time limits follow from the model once it is checked.\n"
                + (settings.is(TargetField.SERVING, "auto")
                        ? "# Where there is no KServe, a Deployment and a Service take the InferenceService's place.\n"
                        : "")
                + Manifests.yaml(objects);
    }

    @Override
    public List<String> preflight(Servers.Definition server) {
        return new Preflight(connection, weights, servers).check(server);
    }

    @Override
    public GpuNode gpuNode(Serving serving) {
        return GpuNode.of(connection
                .gpuMemoryOf(serving)
                .map(memory -> settings.with(TargetField.GPU_MEMORY_GB, memory.toString()))
                .orElse(settings));
    }

    @Override
    public List<Check> trial() {
        return new TrialPods(connection, jobs).run();
    }

    @Override
    public Proposal discover() {
        return new Discovery(connection).propose();
    }

    @Override
    public void scale(String server, int replicas) {
        servers.scale(server, replicas);
    }

    @Override
    public void restart(String server, String replica) {
        servers.restart(server, replica);
    }

    @Override
    public RouteStatus route(String endpoint, boolean isPublic, Supplier<Map<String, Integer>> weights) {
        return new GatewayRoute(connection, servers, endpoint, isPublic).apply(weights);
    }

    @Override
    public Map<DeploymentKey, ObservedServer> others() {
        return others.observe();
    }

    @Override
    public List<Workloads.Line> outputOf(DeploymentKey other, Instant from) {
        return others.output(other, from);
    }

    @Override
    public List<String> gpuExporters(Set<String> nodes) {
        return new GpuExporters(connection, access).on(nodes);
    }

    @Override
    public Inventory inventory() {
        return new InventoryReader(connection, bucket).take();
    }

    @Override
    public void remove(Inventory.Resource resource) {
        switch (resource.kind()) {
            case SERVER -> servers.remove(resource.name());
            case JOB -> jobs.remove(resource.name());
            case WEIGHTS -> {
                String folder = connection.ownership().folder(resource.name());
                bucket.delete(folder);
                if (!bucket.list(folder).isEmpty()) {
                    throw StageException.failed(
                            bucket.url(folder) + " is still there.", "A job may be writing to it; clean up again.");
                }
            }
        }
    }

    @Override
    public void close() {
        servers.close();
        others.close();
        access.close();
        bucket.close();
        connection.cache().close();
        connection.api().close();
    }

    private static ClusterRuntime runtimeFor(Spec spec, ModelDescription model) {
        return Runtimes.onCluster(spec, model.format() == ModelDescription.Format.GGUF);
    }

    private static TargetField field(String key) {
        return TargetField.valueOf(key.toUpperCase(Locale.ROOT));
    }
}
