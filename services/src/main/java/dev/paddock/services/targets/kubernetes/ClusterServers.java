package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.deployment.Size;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.Hardware;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.inference.Address;
import dev.paddock.services.io.Repeater;
import dev.paddock.services.targets.ObservedServer;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.targets.kubernetes.client.Tunnel;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Model servers as InferenceServices or Deployments. Whether one runs is judged from its pods. */
final class ClusterServers extends ClusterWorkloads implements Servers, AutoCloseable {

    private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(10);

    private final ClusterWeights weights;
    private final TokenCounters tokenCounters;
    private final PodAccess access;
    private final MissingReplicas missing = new MissingReplicas(connection);
    private final Map<String, Tunnel> tunnels = new ConcurrentHashMap<>();

    private final Repeater tunnelSweep = new Repeater("tunnel-sweep", SWEEP_INTERVAL, this::closeUnusedTunnels);

    ClusterServers(
            ClusterConnection connection, ClusterWeights weights, TokenCounters tokenCounters, PodAccess access) {
        super(connection, connection.serverKinds());
        this.weights = weights;
        this.tokenCounters = tokenCounters;
        this.access = access;
        tunnelSweep.start();
    }

    @Override
    String objectName(String name) {
        return ServerName.of(name, connection.namespace().name());
    }

    /** The Service in front of its replicas. */
    String serviceName(String name) {
        boolean kserve = cached(name)
                .main()
                .map(main -> ObjectKind.of(main) == ObjectKind.INFERENCE_SERVICE)
                .orElseGet(connection::usesKserve);
        return objectName(name) + (kserve ? "-predictor" : "");
    }

    @Override
    List<ObjectKind> kindsOfANewOne() {
        return connection.usesKserve() ? List.of(ObjectKind.INFERENCE_SERVICE) : super.kindsOfANewOne();
    }

    @Override
    public State observe(String name) {
        State state = stateOf(name, lookByName(name));
        if (state instanceof Absent) {
            closeTunnel(name);
        }
        return state;
    }

    @Override
    public State lastSeen(String name) {
        State state = stateOf(name, cached(name));
        boolean failing = state instanceof Running running
                && running.trouble() != null
                && !running.trouble().passes();
        return failing || state instanceof Absent || state instanceof Stopped ? observe(name) : state;
    }

    @Override
    public ObservedServer inspect(String name) {
        Snapshot snapshot = cached(name);
        return ServerPods.observe(
                connection,
                snapshot,
                snapshot.main().isEmpty() ? "It has vanished from the cluster." : missing.cause(snapshot),
                pod -> {
                    String url = access.url(pod, ServerManifest.PORT);
                    return new Address(url, true, url, null, variable -> secretVariable(pod, variable));
                });
    }

    /** One tunnel would leave all replicas but one idle. */
    @Override
    public List<Address> replicas(String name) {
        if (!connection.settings().is(TargetField.ACCESS, "port-forward")) {
            return Servers.super.replicas(name);
        }
        Snapshot snapshot = cached(name);
        String weightsId = snapshot.main()
                .map(main -> main.getMetadata().getAnnotations().get(Ownership.WEIGHTS))
                .orElse("");
        return snapshot.pods().stream()
                .filter(pod -> Pods.ready(pod) && Pods.status(pod).getPodIP() != null)
                .map(pod -> {
                    String url = access.url(pod, ServerManifest.PORT);
                    return new Address(
                            url,
                            true,
                            url,
                            () -> tokenCounters.of(weightsId),
                            variable -> secretVariable(pod, variable));
                })
                .toList();
    }

    void restart(String name, String replica) {
        connection
                .namespace()
                .delete(look(name).pods().stream()
                        .filter(pod -> pod.getMetadata().getName().equals(replica))
                        .findFirst()
                        .orElseThrow(() -> new BadInputException(
                                name + " has no replica " + replica + " now. It may have been replaced already.")));
    }

    @Override
    public Optional<Sizing> size(Definition server) {
        return manifestOf(server).sizing();
    }

    @Override
    public Duration startTimeout(Weights prepared) {
        return Size.startTimeout(weights.bytes(prepared), connection.settings());
    }

    /** A tunnel leads to one pod, and the service's URL to all that are ready. */
    @Override
    public Hardware hardware(String name) {
        Optional<String> reached = Optional.ofNullable(tunnels.get(name)).map(Tunnel::pod);
        List<Pod> pods = cached(name).pods().stream()
                .filter(pod -> Pods.ready(pod)
                        && reached.map(pod.getMetadata().getName()::equals).orElse(true))
                .toList();
        return new Hardware(GpuSurvey.heldBy(connection, pods), Math.max(1, pods.size()));
    }

    @Override
    public String manifest(Definition server) {
        return Manifests.yaml(objects(server));
    }

    @Override
    public void start(Definition server) {
        KServeNames.requireFree(connection, server.name());
        create(server.name(), objects(server));
    }

    void scale(String name, int replicas) {
        look(name)
                .main()
                .ifPresent(main ->
                        connection.namespace().merge(main, ServerManifest.scaling(ObjectKind.of(main), replicas)));
    }

    @Override
    public void remove(String name) {
        closeTunnel(name);
        super.remove(name);
    }

    @Override
    public void close() {
        tunnelSweep.close();
        tunnels.keySet().forEach(this::closeTunnel);
    }

    /** Those of servers that another engine, or a person, has removed. */
    void closeUnusedTunnels() {
        access.closeUnused();
        try {
            tunnels.keySet().stream()
                    .filter(name -> cached(name).main().isEmpty())
                    .forEach(this::observe);
        } catch (StageException _) {
            // Whoever next uses a server is told of the outage.
        }
    }

    private State stateOf(String name, Snapshot snapshot) {
        snapshot.requireNoClash();
        HasMetadata main = snapshot.main().orElse(null);
        if (main == null) {
            return new Absent();
        }
        Optional<Outcome.Unfinished> unfinished = diagnosis(snapshot).ofServer();
        List<String> ready = snapshot.pods().stream()
                .filter(Pods::ready)
                .map(pod -> pod.getMetadata().getName())
                .toList();
        if (!ready.isEmpty()) {
            int replicas = (int)
                    snapshot.pods().stream().filter(pod -> !Pods.finished(pod)).count();
            return new Running(
                    address(name, main, ready, snapshot.pods().getLast()),
                    ready.size(),
                    replicas,
                    unfinished.orElse(null));
        }
        return unfinished
                .<State>map(why -> why.passes() ? new Stuck(why) : new Stopped(why))
                .orElse(new Starting());
    }

    private List<HasMetadata> objects(Definition server) {
        return manifestOf(server).build(connection.usesKserve());
    }

    private ServerManifest manifestOf(Definition server) {
        return new ServerManifest(
                connection.manifestsFor(server.spec().serving()), server, weights.bytes(server.weights()));
    }

    private Address address(String name, HasMetadata main, List<String> readyPods, Pod newest) {
        String published = ServiceStatus.url(main);
        String dial = published;
        if (connection.settings().is(TargetField.ACCESS, "port-forward")) {
            // A refused tunnel would only look like a server that drops its connections.
            if (!tunnels.containsKey(name)
                    && !connection.grants(Permission.PORT_FORWARD)
                    && !Permission.PORT_FORWARD.grantedBy(connection.api())) {
                throw StageException.blocked(
                        "You may not open a port-forward in "
                                + connection.namespace().name() + ".",
                        "Have it granted, as in installer/rbac.yaml, or set "
                                + connection.settings().describe(TargetField.ACCESS) + " to url.");
            }
            Tunnel tunnel = tunnels.computeIfAbsent(
                    name,
                    _ -> new Tunnel(
                            connection.api(),
                            connection.namespace().name(),
                            readyPods.getFirst(),
                            ServerManifest.PORT));
            tunnel.leadTo(readyPods);
            dial = tunnel.url();
        }
        String weightsId = main.getMetadata().getAnnotations().getOrDefault(Ownership.WEIGHTS, "");
        return new Address(
                published,
                ServiceStatus.urlSettled(main),
                dial,
                () -> tokenCounters.of(weightsId),
                variable -> secretVariable(newest, variable));
    }

    /** From the pod and not from the settings, which may have changed since it started. */
    private Optional<String> secretVariable(Pod pod, String variable) {
        return pod.getSpec().getContainers().stream()
                .flatMap(container -> container.getEnv().stream())
                .filter(entry -> entry.getName().equals(variable) && entry.getValueFrom() != null)
                .flatMap(entry -> Stream.ofNullable(entry.getValueFrom().getSecretKeyRef()))
                .findFirst()
                .flatMap(reference -> connection
                        .recent()
                        .get(
                                "Secret " + reference.getName(),
                                () -> connection.namespace().secretIfAllowed(reference.getName()))
                        .map(secret -> ClusterConnection.values(secret).get(reference.getKey())))
                .map(key -> {
                    connection.secrets().hide(key.strip());
                    return key;
                });
    }

    private void closeTunnel(String name) {
        Optional.ofNullable(tunnels.remove(name)).ifPresent(Tunnel::close);
    }
}
