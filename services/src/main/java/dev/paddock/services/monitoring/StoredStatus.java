package dev.paddock.services.monitoring;

import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Replica;
import dev.paddock.services.db.JsonColumn;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored shape of a {@link DeploymentStatus}. Times are milliseconds since 1970. */
record StoredStatus(
        long seenAt,
        int desired,
        List<StoredReplica> replicas,
        String gpuType,
        @Nullable String cause,
        @Nullable String metricsNote,
        int interval,
        @Nullable Long idleSince,
        String configuration) {
    static final JsonColumn<DeploymentStatus> COLUMN =
            new JsonColumn<>("status", StoredStatus.class, StoredStatus::of, StoredStatus::toStatus);

    record StoredReplica(
            String name,
            String state,
            boolean ready,
            @Nullable Integer restarts,
            int gpus,
            @Nullable String node,
            @Nullable Long since,
            @Nullable String failure,
            long stalledSeconds,
            @Nullable Double requestsPerSecond,
            @Nullable Long running,
            @Nullable Long waiting,
            @Nullable Long cachePermille,
            @Nullable Long probeMillis) {
        static StoredReplica of(DeploymentStatus.ReplicaStatus status) {
            Replica replica = status.replica();
            return new StoredReplica(
                    replica.name(),
                    replica.state(),
                    replica.ready(),
                    replica.restarts(),
                    replica.gpus(),
                    replica.node(),
                    millis(replica.since()),
                    status.failure(),
                    status.stalledSeconds(),
                    status.requestsPerSecond(),
                    status.running(),
                    status.waiting(),
                    status.cachePermille(),
                    status.probeMillis());
        }

        DeploymentStatus.ReplicaStatus toStatus() {
            return new DeploymentStatus.ReplicaStatus(
                    new Replica(name, state, ready, restarts, gpus, node, instant(since)),
                    failure,
                    stalledSeconds,
                    requestsPerSecond,
                    running,
                    waiting,
                    cachePermille,
                    probeMillis);
        }
    }

    private static StoredStatus of(DeploymentStatus status) {
        return new StoredStatus(
                status.seenAt().toEpochMilli(),
                status.desired(),
                status.replicas().stream().map(StoredReplica::of).toList(),
                status.gpuType(),
                status.cause(),
                status.metricsNote(),
                status.interval(),
                millis(status.idleSince()),
                status.configuration());
    }

    private DeploymentStatus toStatus() {
        return new DeploymentStatus(
                Instant.ofEpochMilli(seenAt),
                desired,
                replicas.stream().map(StoredReplica::toStatus).toList(),
                gpuType,
                cause,
                metricsNote,
                interval,
                instant(idleSince),
                configuration);
    }

    private static @Nullable Long millis(@Nullable Instant time) {
        return time == null ? null : time.toEpochMilli();
    }

    private static @Nullable Instant instant(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }
}
