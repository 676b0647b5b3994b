package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.inference.Address;
import dev.paddock.services.targets.ObservedServer;
import dev.paddock.services.targets.Workloads;
import dev.paddock.services.targets.kubernetes.client.ContainerLogs;
import dev.paddock.services.targets.kubernetes.client.Informer;
import dev.paddock.services.targets.kubernetes.client.LogPosition;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import dev.paddock.services.targets.kubernetes.client.Pods;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The model servers in a namespace that this workspace did not create. They are only ever read. */
final class OtherServers implements AutoCloseable {
    private static final String KSERVE_NAME = "serving.kserve.io/inferenceservice";
    private static final String ALL = "";
    private static final int MOST_PODS_READ = 8;

    private final ClusterConnection connection;
    private final PodAccess access;
    private final MissingReplicas missing;
    private final Map<ObjectKind, Informer> informers = new EnumMap<>(ObjectKind.class);

    OtherServers(ClusterConnection connection, PodAccess access) {
        this.connection = connection;
        this.access = access;
        missing = new MissingReplicas(connection);
        for (ObjectKind kind : List.of(
                ObjectKind.INFERENCE_SERVICE,
                ObjectKind.LLM_INFERENCE_SERVICE,
                ObjectKind.DEPLOYMENT,
                ObjectKind.POD)) {
            informers.put(kind, new Informer(connection.api(), kind, Map.of(), _ -> ALL, _ -> {}, connection.clock()));
        }
    }

    Map<DeploymentKey, ObservedServer> observe() {
        var observed = new HashMap<DeploymentKey, ObservedServer>();
        snapshots()
                .forEach((key, snapshot) -> observed.put(
                        key,
                        ServerPods.observe(
                                connection,
                                snapshot,
                                missing.cause(snapshot),
                                pod -> new Address(access.url(pod, ServerPods.port(pod, resource()))))));
        return observed;
    }

    List<Workloads.Line> output(DeploymentKey key, Instant from) {
        var logs = new ContainerLogs(connection.api());
        List<Pod> pods =
                Optional.ofNullable(snapshots().get(key)).map(Snapshot::pods).orElse(List.of());
        var position = new LogPosition(from.getEpochSecond(), 0, from.toString());
        return pods.stream()
                .limit(MOST_PODS_READ)
                .flatMap(pod -> Pods.containers(pod).stream()
                        .filter(container -> container
                                .getName()
                                .equals(ServerPods.main(pod.getSpec(), resource())
                                        .getName()))
                        .flatMap(container -> logs.acrossRestart(pod, container, position).stream())
                        .map(line -> new Workloads.Line(
                                line.time(),
                                LogLine.Level.of(line.text()),
                                (pods.size() > 1
                                                ? "["
                                                        + pod.getMetadata()
                                                                .getName()
                                                                .replaceFirst(".*-", "") + "] "
                                                : "")
                                        + line.text())))
                .sorted(Comparator.comparing(line -> requireNonNull(line.time())))
                .toList();
    }

    @Override
    public void close() {
        informers.values().forEach(Informer::close);
    }

    /** KServe's are known by the labels of their parts, so a role that may not list its kinds still sees those that have pods. */
    private Map<DeploymentKey, Snapshot> snapshots() {
        var services = new HashMap<DeploymentKey, HasMetadata>();
        ofKserve(ObjectKind.INFERENCE_SERVICE)
                .forEach(service -> services.put(
                        key(
                                DeploymentKey.Origin.INFERENCESERVICE,
                                service.getMetadata().getName()),
                        service));
        ofKserve(ObjectKind.LLM_INFERENCE_SERVICE)
                .forEach(service -> services.put(
                        key(
                                DeploymentKey.Origin.LLMINFERENCESERVICE,
                                service.getMetadata().getName()),
                        service));
        var deployments = new HashMap<DeploymentKey, List<Deployment>>();
        foreign(ObjectKind.DEPLOYMENT)
                .map(Deployment.class::cast)
                .forEach(deployment -> keyOf(deployment)
                        .ifPresent(key -> deployments
                                .computeIfAbsent(key, _ -> new ArrayList<>())
                                .add(deployment)));
        var pods = new HashMap<DeploymentKey, List<Pod>>();
        foreign(ObjectKind.POD)
                .map(Pod.class::cast)
                .sorted(Comparator.comparing(pod -> pod.getMetadata().getName()))
                .forEach(pod -> keyOf(pod)
                        .ifPresent(key -> pods.computeIfAbsent(key, _ -> new ArrayList<>())
                                .add(pod)));
        return Stream.concat(services.keySet().stream(), deployments.keySet().stream())
                .distinct()
                .collect(Collectors.toMap(key -> key, key -> {
                    List<Deployment> its = deployments.getOrDefault(key, List.of());
                    List<Pod> itsPods = pods.getOrDefault(key, List.of());
                    List<HasMetadata> objects =
                            Optional.ofNullable(services.get(key)).stream().toList();
                    return new Snapshot(
                            objects,
                            its,
                            itsPods,
                            connection
                                    .cache()
                                    .eventsAbout(Stream.<List<? extends HasMetadata>>of(objects, its, itsPods)
                                            .flatMap(List::stream)),
                            null);
                }));
    }

    private Optional<DeploymentKey> keyOf(Deployment deployment) {
        PodTemplateSpec template = deployment.getSpec().getTemplate();
        return byLabels(template.getMetadata().getLabels())
                .or(() -> Optional.of(key(
                                DeploymentKey.Origin.DEPLOYMENT,
                                deployment.getMetadata().getName()))
                        .filter(_ -> template.getSpec().getContainers().stream()
                                .anyMatch(container -> ServerPods.holdsGpus(container, resource()))));
    }

    /** A ReplicaSet is named after its Deployment and its template's hash. */
    private Optional<DeploymentKey> keyOf(Pod pod) {
        return byLabels(pod.getMetadata().getLabels())
                .or(() -> pod.getMetadata().getOwnerReferences().stream()
                        .filter(owner -> owner.getKind().equals("ReplicaSet"))
                        .findFirst()
                        .map(owner -> key(
                                DeploymentKey.Origin.DEPLOYMENT, owner.getName().replaceFirst("-[^-]+$", ""))));
    }

    /** Only for the parts that run the model, and not for transformers, routers or a multi-node server's workers. */
    private Optional<DeploymentKey> byLabels(Map<String, String> labels) {
        if (labels.containsKey(KSERVE_NAME)
                && labels.getOrDefault("component", "predictor").equals("predictor")) {
            return Optional.of(key(DeploymentKey.Origin.INFERENCESERVICE, labels.get(KSERVE_NAME)));
        }
        return Optional.ofNullable(labels.get("app.kubernetes.io/name"))
                .filter(_ -> labels.getOrDefault("app.kubernetes.io/component", "")
                        .matches("llminferenceservice-workload(?!.*worker).*"))
                .map(name -> key(DeploymentKey.Origin.LLMINFERENCESERVICE, name));
    }

    private Stream<? extends HasMetadata> ofKserve(ObjectKind kind) {
        return connection.serves(kind.group())
                        && connection.grants(new Permission("list", kind.group(), kind.plural(), null))
                ? foreign(kind)
                : Stream.empty();
    }

    private Stream<? extends HasMetadata> foreign(ObjectKind kind) {
        return requireNonNull(informers.get(kind)).get(ALL).stream()
                .filter(object -> connection.ownership().workloadOf(object).isEmpty());
    }

    private DeploymentKey key(DeploymentKey.Origin origin, String name) {
        return new DeploymentKey(connection.settings().name(), origin, name);
    }

    private String resource() {
        return connection.settings().text(TargetField.GPU_RESOURCE);
    }
}
