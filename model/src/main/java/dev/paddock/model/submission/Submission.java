package dev.paddock.model.submission;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.deployment.Health;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.spec.Capacity;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a model, from weights to teardown.
 *
 * @param facts null until the checks have passed
 * @param deployment null for an imported page
 * @param failure why it failed
 * @param reported null unless it was imported from a page
 * @param unreadable null unless a part of its record could not be read, and has a blank in its place
 */
public record Submission(
        SubmissionId id,
        TargetId targetId,
        Spec spec,
        Status status,
        boolean isProtected,
        Instant createdAt,
        @Nullable ModelFacts facts,
        @Nullable Deployment deployment,
        @Nullable Problem failure,
        @Nullable Reported reported,
        @Nullable Problem unreadable) {

    private static final int GROUP_LENGTH = 24;

    private static final int RANKED_BATTLES = 5000;

    /** One that has just been submitted. */
    public static Submission pending(SubmissionId id, TargetId target, Spec spec, Instant now) {
        return new Submission(
                id,
                target,
                spec,
                Status.PENDING,
                false,
                now,
                null,
                Deployment.planned(id, target.name(), spec),
                null,
                null,
                null);
    }

    public String target() {
        return targetId.name();
    }

    /** As it would be with another spec, to try that on its server. */
    public Submission with(Spec other) {
        return new Submission(
                id, targetId, other, status, isProtected, createdAt, facts, deployment, failure, reported, unreadable);
    }

    public boolean onCluster() {
        return targetId.isCluster();
    }

    /** Not for an imported page, which has none. */
    public DeploymentName deploymentName() {
        return requireNonNull(deployment).name();
    }

    /** Not for an imported page either. */
    public DeploymentKey deploymentKey() {
        return DeploymentKey.of(requireNonNull(deployment));
    }

    /** The other submissions that need its deployment's server now. */
    public List<SubmissionId> sharesWith() {
        return deployment == null
                ? List.of()
                : deployment.users().stream().filter(user -> !user.equals(id)).toList();
    }

    /** The submission whose log takes its server's output. */
    public SubmissionId serverLog() {
        return deployment == null ? id : deployment.createdFor();
    }

    /** What its server is started with room for. */
    public Capacity capacity() {
        return deployment == null || deployment.capacity() == null ? spec.capacity() : deployment.capacity();
    }

    public int replicas() {
        return deployment == null ? 1 : deployment.replicas();
    }

    public @Nullable String manifest() {
        return deployment == null ? null : deployment.manifest();
    }

    public @Nullable String endpoint() {
        return deployment == null ? null : deployment.endpoint();
    }

    public Health health() {
        return deployment == null ? Health.UNKNOWN : deployment.health();
    }

    public boolean notAnswering() {
        return deployed() && health().problem() != null;
    }

    /** Why it failed, why a deployed model is not answering, or why its record cannot be read. */
    public @Nullable Problem problem() {
        return unreadable != null ? unreadable : deployed() ? health().problem() : failure;
    }

    /** The platform's {@code status} field, where protection hides the status underneath. */
    public String statusWord() {
        return isProtected ? "protected" : Units.word(status);
    }

    public boolean imported() {
        return reported != null;
    }

    /** Empty for a page that does not say. */
    public Optional<Instant> submittedAt() {
        return reported == null ? Optional.of(createdAt) : reported.timestamp();
    }

    /** What a resubmission will have to assume, because its page does not say; empty if nothing. */
    public Optional<String> assumptions() {
        String missing = Stream.of("generation_params", "formatter")
                .filter(key -> reported != null && reported.dict(key).isEmpty())
                .collect(joining(" and "));
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The page of " + id + " has no readable " + missing + ", so Paddock's defaults are used.");
    }

    /** Why Paddock will not act on an imported record. */
    public Problem onlyARecord() {
        return new Problem(
                id + " was imported from a page, and owns nothing that Paddock could reach.",
                (resubmittable() ? "Resubmit it to deploy its configuration, or delete" : "Delete")
                        + " the record with `paddock remove " + id + "`.");
    }

    /** A blend's page has no configuration to deploy. */
    public boolean resubmittable() {
        return reported == null || (reported.hasWeights() && id.version() > 0);
    }

    /** Whether Paddock has deployed it. What a page says was true of another system, at another time. */
    public boolean deployed() {
        return status == Status.DEPLOYED && !imported();
    }

    /** The Hub's commit, or a folder's digest, that its weights were made from; empty until it has been checked. */
    public Optional<String> revision() {
        return Optional.ofNullable(facts).map(ModelFacts::revision);
    }

    /** The runtime that serves it, or before the checks the one that was asked for. */
    public @Nullable String runtime() {
        return facts == null ? spec.runtime() : facts.runtime();
    }

    public String modelName() {
        return requireNonNullElse(spec.modelName(), id.toString());
    }

    public String modelGroup() {
        if (reported != null && reported.text("model_group").isPresent()) {
            return reported.text("model_group").orElseThrow();
        }
        String source = spec.sourceName();
        return source.substring(
                0, source.offsetByCodePoints(0, Math.min(GROUP_LENGTH, source.codePointCount(0, source.length()))));
    }

    public @Nullable String modelSize() {
        if (reported != null && reported.text("model_size").isPresent()) {
            return reported.text("model_size").orElseThrow();
        }
        return facts == null ? null : Units.parameters(facts.parameters());
    }

    public LocalDate usPacificDate() {
        return LocalDate.ofInstant(createdAt, ZoneId.of("America/Los_Angeles"));
    }

    public @Nullable String ineligibleReason(long battles, RankingRule rule) {
        if (reported != null) {
            return reported.text("ineligible_reason").orElse(null);
        }
        if (status == Status.FAILED) {
            return "model is not deployable";
        }
        if (!rule.admits(spec)) {
            return "max_output_tokens!=" + rule.outputTokens();
        }
        boolean retired = status == Status.INACTIVE || status == Status.TORNDOWN;
        return retired && battles < RANKED_BATTLES ? "num_battles<" + RANKED_BATTLES : null;
    }
}
