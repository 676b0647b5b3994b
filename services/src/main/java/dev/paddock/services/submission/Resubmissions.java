package dev.paddock.services.submission;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecChange;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.db.Store;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.io.Pause;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.weights.WeightsTable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a new version takes over from an earlier one, and how it differs from it. */
public final class Resubmissions {
    /** A resubmission goes ahead without the Hub's answer, and its check then records the commit. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    /**
     * @param commit the one that the new version's revision names now; null if that is unknown, or its model is another
     * @param doubt why the weights may change although the changes do not say so; null if they cannot
     */
    public record Plan(
            Submission previous,
            Submitter.Draft draft,
            @Nullable String commit,
            @Nullable String doubt) {
        public List<SpecChange> changes() {
            Optional<SpecChange> moved = previous.revision()
                    .filter(before -> commit != null && !commit.equals(before))
                    .map(before -> new SpecChange("commit", before, requireNonNull(commit)));
            return Stream.concat(moved.stream(), SpecChange.between(previous.spec(), draft.spec()).stream())
                    .toList();
        }

        /** Why the new version cannot join the previous one's server, if it cannot. */
        public Optional<String> obstacleToSharing() {
            return Sharing.obstacle(previous, draft)
                    .or(() -> previous.revision()
                            .filter(before -> commit != null && !commit.equals(before))
                            .map(_ -> "The repository has moved on since " + previous.id()
                                    + ". To share the server, keep the same commit."));
        }
    }

    private final Store store;
    private final Targets targets;
    private final Submitter submitter;

    public Resubmissions(Store store, Targets targets, Submitter submitter) {
        this.store = store;
        this.targets = targets;
        this.submitter = submitter;
    }

    /**
     * An imported page's platform, quantization and reward model are another system's, and are left out where the
     * target has no such thing.
     *
     * @param target null for the default
     */
    public Map<String, Object> startingPoint(Submission previous, @Nullable String target) {
        if (previous.unreadable() != null) {
            throw new BadInputException(previous.unreadable());
        }
        if (!previous.resubmittable()) {
            throw new BadInputException(
                    previous.id()
                            + " is a blend, or another entry with no weights of its own, so it cannot be resubmitted. Resubmit its members instead.");
        }
        Spec spec = previous.spec();
        var document = new LinkedHashMap<>(spec.toDocument());
        if (previous.imported()) {
            if (submitter.runtimes(target).stream()
                    .noneMatch(offer -> offer.installed()
                            && offer.platform().equals(spec.platform())
                            && (offer.quantizations().isEmpty()
                                    || offer.quantizations().contains(spec.quantization())))) {
                document.keySet().removeAll(Set.of("platform", "quantization"));
            }
            if (!Spec.REWARD_MODELS.contains(spec.rewardModel())) {
                document.remove("reward_model");
            }
        }
        return document;
    }

    /** The part of a spec to change, if it failed for lack of room and there is a change that should help. */
    public Optional<Map<String, Object>> fix(Submission previous) {
        return new Fixes(store, targets).of(previous);
    }

    /** The commit that a new version could keep; empty for a folder, a page, and a version that was never checked. */
    public static Optional<String> commitOf(Submission previous) {
        return previous.revision().filter(_ -> !previous.spec().fromFolder());
    }

    /** @throws BadInputException if there is no such commit, or the document asks for another */
    public static Map<String, Object> atSameCommit(Map<String, Object> document, Submission previous) {
        String commit = commitOf(previous)
                .orElseThrow(
                        () -> new BadInputException(
                                previous.id()
                                        + " has no commit to keep, because it is a folder or a page, or was never checked. Leave --same-commit out."));
        Object revision = document.get("revision");
        if (!previous.spec().modelRepo().equals(document.get("model_repo"))
                || !(revision == null
                        || revision.equals(commit)
                        || revision.equals(previous.spec().revision()))) {
            throw new BadInputException(
                    "The same commit cannot be kept with another model or revision. Choose one of the two.");
        }
        return Documents.overlay(document, Map.of("revision", commit));
    }

    /** Asks the Hub which commit the new version would get. */
    public Plan plan(Submission previous, Submitter.Draft draft) {
        Spec spec = draft.spec();
        Optional<String> before = commitOf(previous)
                .filter(_ -> spec.modelRepo().equals(previous.spec().modelRepo()));
        if (before.isEmpty() || before.get().equals(spec.revision())) {
            return new Plan(previous, draft, before.orElse(null), null);
        }
        var lookUp = new FutureTask<>(() -> targets.named(draft.target())
                .sources()
                .open(spec.modelRepo(), spec.revision())
                .commit());
        Thread.startVirtualThread(lookUp);
        try {
            return new Plan(
                    previous,
                    draft,
                    lookUp.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS).orElse(null),
                    null);
        } catch (ExecutionException | TimeoutException e) {
            return new Plan(
                    previous,
                    draft,
                    null,
                    "The Hub did not say whether " + requireNonNullElse(spec.revision(), "main") + " has moved since "
                            + previous.id() + ". If it has, the log and the history will name the new commit.");
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        } finally {
            lookUp.cancel(true);
        }
    }

    /**
     * @param replace whether to deactivate the previous version once the new one has passed its stress check
     * @param share whether to join its server
     */
    public SubmissionId submit(Plan plan, boolean replace, boolean share) {
        if (share) {
            requireShareable(plan);
        }
        Submission previous = plan.previous;
        Submitter.Draft draft = plan.draft;
        if (replace) {
            requireReplaceable(previous);
        }
        List<SpecChange> changes = plan.changes();
        String reason = "resubmitted from " + previous.id()
                + (changes.isEmpty()
                        ? " unchanged"
                        : changes.stream().map(SpecChange::toString).collect(joining("; ", " with ", "")));
        return store.write(tx -> {
            SubmissionId id = share
                    ? submitter.createSharing(tx, previous.id(), draft, reason)
                    : submitter.create(tx, draft, reason);
            if (replace) {
                new SubmissionTable(tx).setReplaces(id, previous.id());
            }
            Optional.ofNullable(plan.commit)
                    .or(previous::revision)
                    .filter(_ -> draft.spec().modelRepo().equals(previous.spec().modelRepo()))
                    .ifPresent(revision -> new SubmissionTable(tx).setExpectedRevision(id, revision));
            if (!share && previous.target().equals(draft.target())) {
                Submission created = new SubmissionTable(tx).get(id);
                if (replace
                        && Objects.equals(
                                draft.spec().serving().replicas(),
                                previous.spec().serving().replicas())) {
                    // A new version takes over the old one's load.
                    new DeploymentTable(tx).setReplicas(created.deploymentName(), previous.replicas());
                }

                // Held from now on, so that tearing down the old version before the check does not cost a download.
                new WeightsTable(tx)
                        .of(previous)
                        .map(Weights::plan)
                        .filter(weights -> weights.source().equals(draft.spec().modelRepo())
                                && weights.quantization().equals(draft.spec().quantization()))
                        .ifPresent(weights -> new WeightsTable(tx).refer(created, weights));
            }
            return id;
        });
    }

    public static void requireReplaceable(Submission previous) {
        if (previous.imported()) {
            throw new BadInputException(previous.id()
                    + " was imported from a page, so there is nothing to replace. Leave that option out.");
        }
        if (previous.isProtected()) {
            throw new BadInputException(previous.id() + " is protected, so it cannot be replaced. Unprotect it first.");
        }
    }

    /** @throws ConflictException with the reason, unless the new version could share the previous one's server */
    public static void requireShareable(Plan plan) {
        plan.obstacleToSharing().ifPresent(why -> {
            throw Submitter.cannotShare(why);
        });
    }
}
