package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.ServerErrors;
import dev.paddock.services.targets.Workloads;
import dev.paddock.services.targets.kubernetes.client.ContainerLogs;
import dev.paddock.services.targets.kubernetes.client.Namespace;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What jobs and servers on a cluster have in common: finding them, reading their output, and seeing them gone. */
abstract class ClusterWorkloads implements Workloads {
    private static final Duration SNAPSHOT_KEPT = Duration.ofSeconds(1);
    private static final Duration CREDENTIALS_KEPT = Duration.ofMinutes(1);

    private record Taken(Instant at, Snapshot snapshot) {}

    final ClusterConnection connection;
    final ContainerLogs logs;
    private final List<ObjectKind> kinds;
    /** Spares reading the output the calls that the look before it has just made. */
    private final Map<String, Taken> recent = new ConcurrentHashMap<>();

    private volatile Instant hiddenAt = Instant.EPOCH;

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
            connection.wakeups().await();
        }
    }

    Snapshot look(String name) {
        Namespace namespace = connection.namespace();
        Map<String, String> selector = connection.ownership().selector(name);
        Map<Boolean, List<HasMetadata>> named = kinds.stream()
                .flatMap(kind -> namespace.get(kind, objectName(name)).stream())
                .collect(Collectors.partitioningBy(
                        object -> connection.ownership().workloadOf(object).equals(Optional.of(name))));
        List<HasMetadata> ours = named.getOrDefault(true, List.of());
        List<Deployment> deployments = kinds.contains(ObjectKind.JOB)
                ? List.of()
                : namespace.list(ObjectKind.DEPLOYMENT, selector).stream()
                        .map(Deployment.class::cast)
                        .toList();
        List<Pod> pods = namespace.list(ObjectKind.POD, selector).stream()
                .map(Pod.class::cast)
                .sorted(Comparator.comparing(pod -> pod.getMetadata().getCreationTimestamp()))
                .toList();
        List<HasMetadata> all = Stream.<List<? extends HasMetadata>>of(ours, deployments, pods)
                .<HasMetadata>flatMap(List::stream)
                .toList();
        var snapshot = new Snapshot(
                ours,
                deployments,
                pods,
                namespace.eventsAbout(all),
                named.getOrDefault(false, List.of()).stream().findFirst().orElse(null));
        recent.values().removeIf(this::stale);
        recent.put(name, new Taken(connection.clock().instant(), snapshot));
        return snapshot;
    }

    Diagnosis diagnosis(Snapshot snapshot) {
        return new Diagnosis(
                connection.settings(),
                snapshot,
                connection.clock().instant(),
                (pod, container) -> String.join(
                        "\n", logs.tail(pod, container, Pods.ended(container).isEmpty(), ServerErrors.LINES_READ)));
    }

    private boolean stale(Taken taken) {
        return Duration.between(taken.at(), connection.clock().instant()).abs().compareTo(SNAPSHOT_KEPT) >= 0;
    }

    /** A pod may print the credentials that it was given, and the store can only mask those that it knows. */
    private void hideCredentials() {
        if (hiddenAt.plus(CREDENTIALS_KEPT).isBefore(connection.clock().instant())) {
            Stream.of(
                            connection.settings().credentialsSecret(),
                            connection.settings().optional(TargetField.HUB_SECRET),
                            connection.settings().optional(TargetField.API_KEY_SECRET))
                    .flatMap(Optional::stream)
                    .flatMap(secret -> connection.namespace().secretIfAllowed(secret).stream())
                    .map(ClusterConnection::values)
                    .flatMap(values -> Stream.of(
                                    S3Keys.SECRET, S3Keys.SESSION, Secrets.HUB_TOKEN, ServerManifest.API_KEY)
                            .map(key -> values.getOrDefault(key, "").strip()))
                    .forEach(connection.secrets()::hide);
            hiddenAt = connection.clock().instant();
        }
    }
}
