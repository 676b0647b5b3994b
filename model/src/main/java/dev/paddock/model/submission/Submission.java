package dev.paddock.model.submission;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a model, from weights to teardown.
 *
 * @param facts null until the checks have passed
 * @param endpoint null unless a server was started and not yet released
 * @param problem why it failed, or why a deployed model is not answering
 * @param answeredAt when its server last gave Paddock a real completion
 * @param reported null unless it was imported from a page
 */
public record Submission(
        SubmissionId id,
        String target,
        Spec spec,
        Status status,
        boolean isProtected,
        Instant createdAt,
        @Nullable ModelFacts facts,

        @Nullable String manifest,
        @Nullable String endpoint,
        @Nullable Problem problem,
        int replicas,
        @Nullable Instant answeredAt,
        @Nullable Reported reported) {
    /** In place of a target, for a record that came from a page and owns nothing anywhere. */
    public static final String IMPORTED = "imported";

    /** The target that is this computer. A shared store tells computers apart by a name after an {@code @}. */
    public static final String LOCAL_TARGET = "local";

    /** In place of a target, for a generated record. No cluster can have this name. */
    public static final String SAMPLE = "(sample)";

    private static final int GROUP_LENGTH = 24;

    private static final int RANKED_BATTLES = 5000;

    /** Whether a target is a computer, this one or another, and not a cluster. */
    public static boolean isLocal(String target) {
        return target.equals(LOCAL_TARGET) || target.startsWith(LOCAL_TARGET + "@");
    }

    public static boolean isCluster(String target) {
        return !isLocal(target) && !target.equals(IMPORTED) && !target.equals(SAMPLE);
    }

    /** The platform's {@code status} field, where protection hides the status underneath. */
    public String statusWord() {
        return isProtected ? "protected" : Units.word(status);
    }

    public boolean onCluster() {
        return isCluster(target);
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

    public boolean notAnswering() {
        return deployed() && problem != null;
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
        return spec.sourceName()
                .codePoints()
                .limit(GROUP_LENGTH)
                .mapToObj(Character::toString)
                .collect(joining());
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
