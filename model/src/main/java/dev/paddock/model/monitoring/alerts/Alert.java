package dev.paddock.model.monitoring.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.problem.Remedy;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.TargetId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One time that a rule's condition held.
 *
 * @param submission null unless it is about an owned deployment
 * @param notifiedAt null while a silence has kept it from everyone
 * @param acknowledgement who has taken it on, and what they said
 * @param silence the one that covers it now
 */
public record Alert(
        long id,
        AlertRule rule,
        AlertScope scope,
        @Nullable SubmissionId submission,
        Problem problem,
        Instant since,
        @Nullable Instant resolvedAt,
        @Nullable Instant notifiedAt,
        @Nullable String acknowledgement,
        @Nullable Silence silence) {
    public enum State {
        FIRING,
        ACKNOWLEDGED,
        SILENCED,
        RESOLVED
    }

    public State state() {
        if (resolvedAt != null) {
            return State.RESOLVED;
        }
        if (silence != null) {
            return State.SILENCED;
        }
        return acknowledgement == null ? State.FIRING : State.ACKNOWLEDGED;
    }

    /** Who has acknowledged or silenced it, and why; empty if nobody has. */
    public String note() {
        return silence != null ? silence.actor() + ": " + silence.reason() : requireNonNullElse(acknowledgement, "");
    }

    /** What is watched can only be looked at. */
    public Remedy remedy() {
        boolean scalable = submission != null && TargetId.parse(scope.target()).isCluster();
        return switch (rule) {
            case NOT_ANSWERING -> submission != null ? Remedy.REACTIVATE : Remedy.SEE_REPLICAS;
            case HUNG -> scalable ? Remedy.RESTART : Remedy.SEE_REPLICAS;
            case REPLICAS, SLOWER_THAN_PROFILE -> Remedy.SEE_REPLICAS;
            case ERRORS ->
                scope.deployment()
                                .filter(key -> key.origin() == DeploymentKey.Origin.URL)
                                .isPresent()
                        ? Remedy.SEE_METRICS
                        : Remedy.SEE_LOG;
            case SLOW, NEAR_CAPACITY -> scalable ? Remedy.SCALE : Remedy.SEE_METRICS;
            case IDLE -> submission != null ? Remedy.DEACTIVATE : Remedy.SEE_METRICS;
            case UNREACHABLE -> Remedy.SEE_TARGET;
            case UNMONITORED -> Remedy.SEE_ENGINES;
        };
    }

    /** The command that shows what it was decided by. */
    public String evidence() {
        if (scope.path().isEmpty()) {
            return rule == AlertRule.UNMONITORED ? "paddock engines" : "paddock doctor --target " + scope.target();
        }
        return "paddock metrics " + scope.path() + " --target " + scope.target();
    }

    /** How a message about it begins. */
    public String headline() {
        return (submission == null ? scope.toString() : submission + " on " + scope.target()) + ": " + rule.title();
    }
}
