package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.Workloads;
import dev.paddock.services.targets.kubernetes.client.ContainerLogs;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.targets.kubernetes.s3.S3Keys;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What jobs and servers on a cluster have in common: finding them, reading their output, and seeing them gone. */
abstract class ClusterWorkloads implements Workloads {
    private static final Duration SNAPSHOT_KEPT = Duration.ofSeconds(1);

    /** How many waits may pass before what the cache says is checked against the cluster. */
    private static final int WAITS_ON_CACHE = 4;

    private record Taken(Instant at, Snapshot snapshot) {}

    final ClusterConnection connection;
    final ContainerLogs logs;
    private final List<ObjectKind> kinds;
    /** Spares reading the output the calls that the look before it has just made. */
    private final Map<String, Taken> recent = new ConcurrentHashMap<>();

    ClusterWorkloads(ClusterConnection connection, List<ObjectKind> kinds) {
        this.connection = connection;
        this.kinds = kinds;
        this.logs = new ContainerLogs(connection.api());
    }

    /** The name of the workload's objects. */
    abstract String objectName(String name);

    @Override
    public boolean exists(String name) {
        return !look(name).isEmpty();
    }

    @Override
    public boolean seemsToExist(String name) {
        return !cached(name).isEmpty();
    }

    @Override
    public boolean outputDue(String name) {
        long running = cached(name).pods().stream()
                .flatMap(pod -> Pods.containers(pod).stream())
                .filter(Pods::running)
                .count();
        // Until a container runs there are only events, which cost nothing.
        return running == 0 || connection.logReads().take(name, running);
    }

    @Override
    public Output output(String name, String cursor) {
        Taken taken = recent.get(name);
        Snapshot snapshot = taken == null || stale(taken) ? look(name) : taken.snapshot();
        if (!snapshot.pods().isEmpty()) {
            hideCredentials();
        }
        return ClusterOutput.after(cursor, snapshot, logs);
    }

    /** Returns once all of it is gone, and throws if something holds it up. */
    @Override
    public void remove(String name) {
        Instant began = connection.clock().instant();
        for (Snapshot left = look(name); !left.isEmpty(); left = look(name)) {
            // What has an owner follows it, but someone's bare delete may have left parts with none.
            List<HasMetadata> created = left.objects();
            left.everything()
                    .distinct()
                    .filter(object -> created.contains(object)
                            || object.getMetadata().getOwnerReferences().isEmpty())
                    .filter(object -> !object.isMarkedForDeletion())
                    .forEach(connection.namespace()::delete);
            Deletion.obstacle(left, began, connection.clock().instant()).ifPresent(problem -> {
                throw new StageException(new Outcome.Blocked(problem));
            });
            connection.cache().awaitChange(name);
            awaitCache(name, Snapshot::isEmpty);
        }
    }

    /** Asks the cluster itself, as anything must that leads to a deletion or a failure. */
    Snapshot look(String name) {
        return snapshot(
                name,
                named(name, kinds).stream(),
                kind -> connection.namespace().list(kind, connection.ownership().selector(name)));
    }

    /** The same, but takes the cache's word that nothing of ours is left, and then asks only whether the name is free. */
    Snapshot lookByName(String name) {
        return seemsToExist(name) || !named(name, kindsOfANewOne()).isEmpty()
                ? look(name)
                : snapshot(name, Stream.empty(), _ -> List.of());
    }

    List<ObjectKind> kindsOfANewOne() {
        return kinds;
    }

    Snapshot cached(String name) {
        WorkloadCache cache = connection.cache();
        return snapshot(
                name,
                kinds.stream()
                        .flatMap(kind -> cache.of(kind, name).stream())
                        .filter(object -> object.getMetadata().getName().equals(objectName(name))),
                kind -> cache.of(kind, name));
    }

    /** Creates a workload's objects, and lets the cache hear of them, so that the next look does not find them absent. */
    void create(String name, List<? extends HasMetadata> objects) {
        objects.forEach(connection.namespace()::create);
        awaitCache(name, snapshot -> snapshot.main().isPresent());
    }

    Diagnosis diagnosis(Snapshot snapshot) {
        return new Diagnosis(
                connection.settings(),
                snapshot,
                connection.clock().instant(),
                (pod, container) -> Diagnosis.lastWords(logs, pod, container));
    }

    private List<HasMetadata> named(String name, List<ObjectKind> among) {
        return among.stream()
                .flatMap(kind -> connection.namespace().get(kind, objectName(name)).stream())
                .toList();
    }

    private void awaitCache(String name, Predicate<Snapshot> reached) {
        for (int waits = 0; waits < WAITS_ON_CACHE && !reached.test(cached(name)); waits++) {
            connection.cache().awaitChange(name);
        }
    }

    /** @param named what has the workload's name, whoever made it */
    private Snapshot snapshot(
            String name,
            Stream<? extends HasMetadata> named,
            Function<ObjectKind, List<? extends HasMetadata>> labelled) {
        Map<Boolean, List<HasMetadata>> byOwner = named.collect(Collectors.partitioningBy(
                object -> connection.ownership().workloadOf(object).equals(Optional.of(name))));
        List<HasMetadata> ours = byOwner.getOrDefault(true, List.of());
        List<Deployment> deployments = kinds.contains(ObjectKind.JOB)
                ? List.of()
                : labelled.apply(ObjectKind.DEPLOYMENT).stream()
                        .map(Deployment.class::cast)
                        .toList();
        List<Pod> pods = labelled.apply(ObjectKind.POD).stream()
                .map(Pod.class::cast)
                .sorted(Comparator.<Pod, String>comparing(
                                pod -> pod.getMetadata().getCreationTimestamp())
                        .thenComparing(pod -> pod.getMetadata().getName()))
                .toList();
        var snapshot = new Snapshot(
                ours,
                deployments,
                pods,
                connection
                        .cache()
                        .eventsAbout(Stream.<List<? extends HasMetadata>>of(ours, deployments, pods)
                                .flatMap(List::stream)),
                byOwner.getOrDefault(false, List.of()).stream().findFirst().orElse(null));

        recent.values().removeIf(this::stale);
        recent.put(name, new Taken(connection.clock().instant(), snapshot));
        return snapshot;
    }

    private boolean stale(Taken taken) {
        return Duration.between(taken.at(), connection.clock().instant()).abs().compareTo(SNAPSHOT_KEPT) >= 0;
    }

    /** A pod may print the credentials that it was given, and the store can only mask those that it knows. */
    private void hideCredentials() {
        connection
                .recent()
                .get(
                        "credentials",
                        () -> Stream.of(
                                        connection.settings().credentialsSecret(),
                                        connection.settings().optional(TargetField.HUB_SECRET),
                                        connection.settings().optional(TargetField.API_KEY_SECRET))
                                .flatMap(Optional::stream)
                                .flatMap(secret -> connection.namespace().secretIfAllowed(secret).stream())
                                .map(ClusterConnection::values)
                                .flatMap(values -> Stream.of(
                                                S3Keys.SECRET,
                                                S3Keys.SESSION,
                                                Secrets.HUB_TOKEN,
                                                ServerManifest.API_KEY)
                                        .map(key -> values.getOrDefault(key, "").strip()))
                                .toList())
                .forEach(connection.secrets()::hide);
    }
}
