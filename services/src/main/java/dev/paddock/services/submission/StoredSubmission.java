package dev.paddock.services.submission;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.load.Profile;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.prompt.ChatTemplate;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Reported;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.targets.TargetKind;
import dev.paddock.services.db.JsonColumn;
import dev.paddock.services.db.StoredProblem;
import dev.paddock.services.db.UnreadableRowException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.mapper.reflect.ColumnName;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code submissions}, with its JSON still as text. */
record StoredSubmission(
        SubmissionId id,
        String target,
        TargetKind targetKind,
        @Nullable DeploymentName deployment,
        String spec,
        Status status,
        @ColumnName("protected") boolean isProtected,
        Instant createdAt,
        @Nullable String architecture,
        @Nullable Long numParameters,
        @Nullable String revision,
        @Nullable String runtime,
        @Nullable String chatTemplate,
        @Nullable String problem,
        @Nullable String reported,
        @ColumnName("p50_s") @Nullable Double p50Seconds,
        @Nullable String safetyScore,
        @Nullable String profile) {

    record Parsed(
            Submission submission,
            @Nullable SafetyScore safety,
            @Nullable Profile profile) {}

    /** What cannot be read is left blank, and the submission says so. It must stay listed, or its server would pass for an orphan. */
    Parsed parse(Map<DeploymentName, Deployment> deployments) {
        var unreadable = new ArrayList<Problem>();
        Spec readSpec = read(StoredSpec.COLUMN, spec, unreadable).orElse(Spec.BLANK);
        Problem failure = read(StoredProblem.COLUMN, problem, unreadable).orElse(null);
        Reported page = read(StoredReported.COLUMN, reported, unreadable)
                .orElse(reported == null ? null : new Reported(Map.of(), List.of()));
        SafetyScore safety =
                read(StoredSafetyScore.COLUMN, safetyScore, unreadable).orElse(null);
        Profile measured = read(StoredProfile.COLUMN, profile, unreadable).orElse(null);
        ChatTemplate template =
                read(StoredChatTemplate.COLUMN, chatTemplate, unreadable).orElse(null);
        return new Parsed(
                new Submission(
                        id,
                        new TargetId(target, targetKind),
                        readSpec,
                        status,
                        isProtected,
                        createdAt,
                        architecture == null
                                ? null
                                : new ModelFacts(
                                        architecture,
                                        requireNonNullElse(numParameters, 0L),
                                        revision,
                                        runtime,
                                        template),
                        deployment == null ? null : deployments.get(deployment),
                        failure,
                        page,
                        unreadable.isEmpty() ? null : unreadable.getFirst()),
                safety,
                measured);
    }

    private <T> Optional<T> read(JsonColumn<T> column, @Nullable String json, List<Problem> unreadable) {
        try {
            return Optional.ofNullable(column.readNullable(json, id));
        } catch (UnreadableRowException e) {
            unreadable.add(e.problem());
            return Optional.empty();
        }
    }
}
