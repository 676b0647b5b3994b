package dev.paddock.model.monitoring;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the last look at a deployment found.
 *
 * @param gpuType empty if it is not known
 * @param cause why replicas are missing, if its target can tell
 * @param metricsNote why its metrics are not counted, if they are not
 * @param interval the seconds between two of its scrapes
 * @param idleSince null unless it has served only probes since then
 * @param configuration its image and arguments, for people
 */
public record DeploymentStatus(
        Instant seenAt,
        int desired,
        List<ReplicaStatus> replicas,
        String gpuType,
        @Nullable String cause,
        @Nullable String metricsNote,
        int interval,
        @Nullable Instant idleSince,
        String configuration) {
    /** Older than this, it says nothing about now. */
    public static final Duration FRESH = Duration.ofSeconds(75);

    /**
     * @param failure why it did not answer the probe, if it did not
     * @param stalledSeconds how long it has had requests and done no work
     */
    public record ReplicaStatus(
            Replica replica,
            @Nullable String failure,
            long stalledSeconds,
            @Nullable Double requestsPerSecond,
            @Nullable Long running,
            @Nullable Long waiting,
            @Nullable Long cachePermille,
            @Nullable Long probeMillis) {
        public boolean answering() {
            return replica.ready() && failure == null;
        }
    }

    /** With all that other programs wrote in it passed through {@code edit}. */
    public DeploymentStatus edited(UnaryOperator<String> edit) {
        Function<@Nullable String, @Nullable String> optional = text -> text == null ? null : edit.apply(text);
        return new DeploymentStatus(
                seenAt,
                desired,
                replicas.stream()
                        .map(one -> new ReplicaStatus(
                                one.replica,
                                optional.apply(one.failure),
                                one.stalledSeconds,
                                one.requestsPerSecond,
                                one.running,
                                one.waiting,
                                one.cachePermille,
                                one.probeMillis))
                        .toList(),
                gpuType,
                optional.apply(cause),
                optional.apply(metricsNote),
                interval,
                idleSince,
                edit.apply(configuration));
    }

    public int ready() {
        return (int) replicas.stream().filter(ReplicaStatus::answering).count();
    }

    public int gpus() {
        return replicas.stream().mapToInt(status -> status.replica().gpus()).sum();
    }

    public boolean freshAt(Instant now) {
        return seenAt.plus(FRESH).isAfter(now);
    }

    /** Why it has no replica that answers, where that is more than a start that is under way. */
    public Optional<String> outage() {
        return ready() > 0 || desired == 0
                ? Optional.empty()
                : Optional.ofNullable(cause)
                        .or(() -> replicas.stream()
                                .map(ReplicaStatus::failure)
                                .filter(Objects::nonNull)
                                .findFirst());
    }
}
