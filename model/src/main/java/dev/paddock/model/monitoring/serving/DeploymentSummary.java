package dev.paddock.model.monitoring.serving;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.ServingHealth;
import dev.paddock.model.monitoring.Watch;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A deployment as the Serving screen and {@code deployments} list it.
 *
 * @param owner null for a watched one
 * @param watch null for an owned one
 * @param status null until it has been looked at
 * @param points those of the last half hour
 * @param alerts those that are not resolved
 * @param hourlyCost null where its GPUs have no price
 * @param gone whether it has been removed, or is no longer watched
 */
public record DeploymentSummary(
        DeploymentKey key,
        @Nullable SubmissionState owner,
        @Nullable Watch watch,
        @Nullable DeploymentStatus status,
        List<MetricPoint> points,
        List<Alert> alerts,
        @Nullable Double hourlyCost,
        boolean gone,
        Instant now) {
    public static final Duration TREND = Duration.ofMinutes(30);
    public static final int TREND_STEP = 60;
    private static final Duration CURRENT = Duration.ofMinutes(5);

    public ServingHealth health() {
        if (gone) {
            return ServingHealth.STOPPED;
        }
        if (owner != null && owner.submission().notAnswering()) {
            return ServingHealth.DOWN;
        }
        return fresh().flatMap(seen -> Stream.concat(
                                alerts.stream().map(alert -> alert.rule().health()), Stream.of(byReplicas(seen)))
                        .min(Comparator.naturalOrder()))
                .orElse(ServingHealth.UNKNOWN);
    }

    /** Those that it serves; none for a watched one. */
    public List<SubmissionId> submissions() {
        return owner == null
                ? List.of()
                : gone
                        ? List.of(owner.id())
                        : Objects.requireNonNull(owner.submission().deployment())
                                .users();
    }

    /** Empty if nobody has looked lately, so that nothing old passes for live. */
    public Optional<DeploymentStatus> fresh() {
        return Optional.ofNullable(status).filter(seen -> !gone && seen.freshAt(now));
    }

    /** The last five minutes. */
    public MetricPoint current() {
        return MetricPoint.sum(points.stream()
                .filter(point -> point.time() > now.minus(CURRENT).getEpochSecond())
                .toList());
    }

    public @Nullable Integer replicas() {
        return status != null
                ? Integer.valueOf(status.desired())
                : owner == null ? null : Integer.valueOf(owner.submission().replicas());
    }

    public @Nullable Integer ready() {
        return fresh().map(DeploymentStatus::ready).orElse(null);
    }

    public @Nullable Integer gpus() {
        return status == null ? null : status.gpus();
    }

    /** What a reader must know first, if anything. */
    public Optional<String> remark() {
        if (gone) {
            return Optional.of("It no longer serves, or is no longer watched.");
        }
        Optional<String> alerted = alerts.stream()
                .min(Comparator.comparing(Alert::rule))
                .map(Alert::problem)
                .or(() -> Optional.ofNullable(owner)
                        .map(state -> state.submission().health().problem()))
                .map(Problem::toString);
        if (status == null) {
            return alerted.or(() -> Optional.of("It has not been looked at yet."));
        }
        if (fresh().isEmpty()) {
            return Optional.of("It was last seen " + Units.ago(status.seenAt(), now) + ".");
        }
        return alerted.or(status::outage)
                .or(() -> Stream.of(status.cause(), status.metricsNote())
                        .filter(Objects::nonNull)
                        .findFirst());
    }

    /** Whether Paddock may scale it and replace its pods. */
    public boolean restartable() {
        return owner != null && owner.submission().onCluster() && !gone;
    }

    /** For people. */
    public String configuration() {
        var lines = new ArrayList<String>();
        lines.add("Origin: "
                + (owner == null
                        ? Units.word(key.origin()) + ", watched"
                        : "deployed for " + Sentences.list(submissions())));
        Optional.ofNullable(watch).ifPresent(how -> {
            Optional.ofNullable(how.url()).ifPresent(url -> lines.add("URL: " + url));
            lines.add("Probe: "
                    + (how.probe()
                            ? "on; it is asked for one token while it is quiet"
                            : "off; it is sent no completion"));
        });
        Optional.ofNullable(status)
                .filter(seen -> seen.gpus() > 0)
                .ifPresent(seen -> lines.add("GPUs: " + seen.gpus() + " × " + seen.gpuType()));
        Optional.ofNullable(owner)
                .map(state -> state.submission().deployment())
                .flatMap(deployment -> deployment.cache().describe())
                .ifPresent(cache -> lines.add("KV cache: " + cache));
        Optional.ofNullable(owner)
                .map(state -> state.submission().manifest())
                .or(() -> Optional.ofNullable(status).map(DeploymentStatus::configuration))
                .ifPresent(text -> lines.add("\n" + text));
        return String.join("\n", lines);
    }

    /** Such as 1/2. */
    public String readiness() {
        return Objects.toString(ready(), Units.MISSING) + "/" + Objects.toString(replicas(), Units.MISSING);
    }

    public String p95() {
        return current().latency().percentile(0.95).map(Object::toString).orElse(Units.MISSING);
    }

    public String errorShare() {
        return Optional.ofNullable(current().errorRatio()).map(Units::percent).orElse(Units.MISSING);
    }

    private static ServingHealth byReplicas(DeploymentStatus seen) {
        if (seen.desired() == 0) {
            return ServingHealth.STOPPED;
        }
        if (seen.ready() == 0) {
            return seen.outage().isPresent() ? ServingHealth.DOWN : ServingHealth.STARTING;
        }
        return seen.ready() < seen.desired() && seen.cause() != null ? ServingHealth.DEGRADED : ServingHealth.OK;
    }
}
