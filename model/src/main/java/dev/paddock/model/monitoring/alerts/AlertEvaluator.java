package dev.paddock.model.monitoring.alerts;

import dev.paddock.model.load.Profile;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides one deployment's alerts, look by look. A condition must last before it fires, and stay away before it resolves. */
public final class AlertEvaluator {
    /** Three looks, allowing for some jitter. */
    private static final Duration CONFIRMED = Duration.ofSeconds(25);

    /** A new replica may take this long to fetch and load its weights. */
    private static final Duration START = Duration.ofMinutes(15);

    private static final Duration RECOVERED = Duration.ofSeconds(25);
    private static final Duration SETTLED = Duration.ofMinutes(5);

    /** Looks do not come on the second. */
    private static final int JITTER_SECONDS = 3;

    /**
     * @param owner null for a watched deployment
     * @param testing whether Paddock is sending it test traffic now
     */
    public record Facts(
            DeploymentStatus status,
            RecentTraffic traffic,
            @Nullable SubmissionState owner,
            AlertSettings settings,
            boolean testing) {}

    private final Map<AlertRule, Instant> holdsSince = new EnumMap<>(AlertRule.class);
    private final Map<AlertRule, Instant> clearSince = new EnumMap<>(AlertRule.class);
    private Instant lastLook = Instant.EPOCH;
    private boolean hasAnswered;

    /** What is to change: a problem for each rule that fires, and none for each that resolves. */
    public Map<AlertRule, Optional<Problem>> evaluate(Facts facts, Set<AlertRule> open) {
        Instant now = facts.status().seenAt();
        if (lastLook.plus(DeploymentStatus.FRESH).isBefore(now)) {
            // Nothing is known of the time in which this computer slept.
            holdsSince.clear();
            clearSince.clear();
        }
        lastLook = now;
        hasAnswered =
                facts.status().ready() > 0 || (hasAnswered && facts.status().desired() > 0);
        var changes = new EnumMap<AlertRule, Optional<Problem>>(AlertRule.class);
        for (AlertRule rule : AlertRule.values()) {
            boolean on = facts.settings().on(rule);
            Optional<Problem> problem = on ? condition(rule, facts) : Optional.empty();
            if (on && problem.isEmpty() && cannotTell(rule, facts)) {
                holdsSince.remove(rule);
                clearSince.remove(rule);
                continue;
            }
            (problem.isPresent() ? clearSince : holdsSince).remove(rule);
            Duration lasted = Duration.between(
                    (problem.isPresent() ? holdsSince : clearSince).computeIfAbsent(rule, _ -> now), now);
            if (problem.isPresent() != open.contains(rule)
                    && (!on
                            || lasted.compareTo(problem.isPresent() ? toFire(rule, facts) : toResolve(rule, facts))
                                    >= 0)) {
                changes.put(rule, problem);
            }
        }
        return changes;
    }

    private Optional<Problem> condition(AlertRule rule, Facts facts) {
        DeploymentStatus status = facts.status();
        var traffic = new TrafficRules(facts.traffic(), facts.settings(), status.seenAt());
        Optional<Profile> profile = Optional.ofNullable(facts.owner()).map(SubmissionState::measured);
        return switch (rule) {
            case NOT_ANSWERING ->
                facts.owner() == null
                        ? watchedOutage(status)
                        : Optional.ofNullable(
                                facts.owner().submission().health().problem());
            case HUNG -> hung(facts);
            case REPLICAS -> replicas(status);
            case ERRORS -> traffic.errors();
            case SLOW -> traffic.slow();
            case NEAR_CAPACITY -> profile.flatMap(measured -> traffic.nearCapacity(measured, status.ready()));
            case SLOWER_THAN_PROFILE ->
                profile.flatMap(measured -> traffic.slowerThanProfile(measured, status.ready()));
            case IDLE -> idle(facts);
            case UNREACHABLE, UNMONITORED -> Optional.empty();
        };
    }

    /** Losing sight of a fault does not mend it. */
    private static boolean cannotTell(AlertRule rule, Facts facts) {
        return (rule == AlertRule.HUNG && facts.testing())
                || (facts.status().metricsNote() != null
                        && rule != AlertRule.NOT_ANSWERING
                        && rule != AlertRule.REPLICAS);
    }

    private Duration toFire(AlertRule rule, Facts facts) {
        DeploymentStatus status = facts.status();
        return switch (rule) {
            // The health checks have confirmed an owned one's already.
            case NOT_ANSWERING ->
                facts.owner() != null
                        ? Duration.ZERO
                        : hasAnswered || status.outage().isPresent() ? CONFIRMED : START;
            case REPLICAS -> whyMissing(status).isPresent() ? CONFIRMED : START;
            case HUNG, IDLE -> Duration.ZERO;
            default -> CONFIRMED;
        };
    }

    private static Duration toResolve(AlertRule rule, Facts facts) {
        return switch (rule) {
            case NOT_ANSWERING -> facts.owner() == null ? RECOVERED : Duration.ZERO;
            case IDLE -> Duration.ZERO;
            // A new engine needs three looks to see a hang again.
            case HUNG -> facts.settings().hungAfter().plus(RECOVERED);
            // A crash loop is up for a while between crashes, and traffic wavers around a threshold.
            default -> SETTLED;
        };
    }

    private static Optional<Problem> watchedOutage(DeploymentStatus status) {
        return status.ready() > 0 || status.desired() == 0
                ? Optional.empty()
                : Optional.of(new Problem(
                        status.outage().orElse("No replica is ready."),
                        "Tell whoever runs it. Paddock only watches it."));
    }

    private static Optional<Problem> hung(Facts facts) {
        return facts.status().replicas().stream()
                .filter(replica -> !facts.testing()
                        && replica.answering()
                        && replica.stalledSeconds() + JITTER_SECONDS
                                >= facts.settings().hungAfter().toSeconds())
                .findFirst()
                .map(replica -> new Problem(
                        replica.replica().name() + " has had requests and made no token for " + replica.stalledSeconds()
                                + " s, though it looks healthy.",
                        facts.owner() == null
                                ? "Have that replica restarted."
                                : "Read its log, and restart that replica."));
    }

    /** With none left, it is the outage that is reported. */
    private static Optional<Problem> replicas(DeploymentStatus status) {
        return status.ready() == 0 || status.ready() >= status.desired()
                ? Optional.empty()
                : Optional.of(new Problem(
                        ("Only " + status.ready() + " of " + status.desired() + " replicas can serve. "
                                        + whyMissing(status).orElse(""))
                                .strip(),
                        "See the state of its replicas, and read their log."));
    }

    private static Optional<String> whyMissing(DeploymentStatus status) {
        return Optional.ofNullable(status.cause())
                .or(() -> status.replicas().stream()
                        .map(DeploymentStatus.ReplicaStatus::failure)
                        .filter(Objects::nonNull)
                        .findFirst());
    }

    private static Optional<Problem> idle(Facts facts) {
        DeploymentStatus status = facts.status();
        return Optional.ofNullable(status.idleSince())
                .map(since -> Duration.between(since, status.seenAt()))
                .filter(idle ->
                        status.gpus() > 0 && idle.compareTo(facts.settings().idleAfter()) >= 0)
                .map(idle -> new Problem(
                        "It holds " + Units.count(status.gpus(), "GPU") + ", and has served nothing for "
                                + Units.count(idle.toHours(), "hour") + ".",
                        facts.owner() == null
                                ? "Ask whoever runs it whether it is still needed."
                                : "Deactivate it. It keeps its weights, and can be reactivated."));
    }
}
