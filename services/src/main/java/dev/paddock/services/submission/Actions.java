package dev.paddock.services.submission;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.ForbiddenException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Targets;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Records what a user wants done to submissions. The engine then does it. */
public final class Actions {
    public static final int MAX_REPLICAS = 64;

    private final Store store;
    private final Targets targets;
    private final String actor;

    private final boolean developer;

    /** An operator's. */
    public Actions(Store store, Targets targets, String actor) {
        this(store, targets, actor, false);
    }

    public Actions(Store store, Targets targets, String actor, boolean developer) {
        this.developer = developer;
        this.store = store;
        this.targets = targets;
        this.actor = actor;
    }

    /**
     * What the action would stop or remove, a line for each thing, for a confirmation. Empty if it would do nothing.
     *
     * @throws BadInputException if it is refused for any of them
     */
    public List<String> consequences(Action action, List<SubmissionId> ids) {
        return store.read(tx -> {
            var lines = new LinkedHashSet<String>();
            for (SubmissionId id : ids) {
                SubmissionState state = tx.search().state(id);
                state.followUps().stream()
                        .filter(_ -> action.allowedOn(state))
                        .forEach(run -> lines.add("Stops the " + Units.word(run.kind()) + " run of " + id));
                if (action == Action.CANCEL && !state.followUps().isEmpty()) {
                    lines.add("Keeps " + id + " serving, and keeps what has been measured");
                } else if (verdict(action, state) instanceof Action.Allowed) {
                    if (action == Action.TEARDOWN) {
                        lines.add("Retires " + id + " for good");
                    }
                    state.openRun()
                            .ifPresent(run -> lines.add("Stops the " + Units.word(run.kind()) + " run of " + id));
                    Submission submission = state.submission();
                    if (submission.status() == Status.DEPLOYED || submission.status() == Status.PENDING) {
                        lines.add(
                                submission.endpoint() == null
                                        ? "Removes any job or server of " + id + " on " + submission.target()
                                        : "Removes the server of " + id + " on " + submission.target() + " ("
                                                + submission.endpoint() + ")");
                    }
                    tx.weights()
                            .of(id)
                            .ifPresent(weights -> lines.add(fateOf(
                                    weights, action, submission, tx.weights().sharers(id), ids)));
                    lines.add("Keeps the records, logs and stress reports");
                }
            }
            // What goes comes before what stays.
            return lines.stream()
                    .sorted(Comparator.comparing(line -> line.startsWith("Keeps")))
                    .toList();
        });
    }

    /**
     * Applies the action to all of {@code ids}, or, if it is refused for any, to none.
     *
     * @param reason the user's own words for the history, if any
     * @return for those where there was nothing to do, why
     */
    public List<String> apply(Action action, List<SubmissionId> ids, @Nullable String reason) {
        String why = reason == null || reason.isBlank() ? Units.word(action) + " requested" : reason.strip();
        return store.write(tx ->
                ids.stream().flatMap(id -> apply(tx, action, id, why).stream()).toList());
    }

    /** @return why there was nothing to do, if there was not */
    public Optional<String> apply(Transaction tx, Action action, SubmissionId id, String why) {
        SubmissionState state = tx.search().state(id);
        if (verdict(action, state) instanceof Action.Needless nothing) {
            wake(tx, state);
            return Optional.of(nothing.why());
        }
        tx.logs()
                .append(
                        new LogTable.Origin(id, null, null, LogLine.ENGINE),
                        LogLine.Level.INFO,
                        List.of(action.title() + " requested by " + actor));
        record(tx, action, state, why);
        return Optional.empty();
    }

    /** Sets the number of replicas of a deployed model on a cluster. */
    public void scale(SubmissionId id, int replicas) {
        if (replicas < 1 || replicas > MAX_REPLICAS) {
            throw new BadInputException(
                    "The number of replicas must be from 1 to " + MAX_REPLICAS + ". To stop serving, deactivate it.");
        }
        store.update(tx -> {
            SubmissionState state = tx.search().state(id);
            Submission submission = state.submission();
            tx.targets().requireWritable(submission.target());
            if (!state.serving()) {
                throw new BadInputException(id + " is not serving, and only a deployed model can be scaled.");
            }
            if (!submission.onCluster() || !(targets.named(submission.target()) instanceof Cluster cluster)) {
                throw new BadInputException(
                        id + " runs on a computer, which has one server for each model. Only a cluster scales.");
            }
            int held = tx.gpus().held(id);
            int needed = tx.gpus().perReplica(id) * replicas;
            int spare = cluster.gpuCap().orElse(Integer.MAX_VALUE) - tx.gpus().heldOn(cluster.name());
            if (needed > held && needed - held > spare) {
                throw new BadInputException(Units.count(replicas, "replica") + " would need "
                        + Units.count(needed - held, "more GPU") + ", and the cap leaves " + Math.max(0, spare)
                        + ". Deactivate another model, or raise " + cluster.setting("max_gpus") + ".");
            }
            tx.gpus().set(id, Math.max(held, needed));
            String why = "from " + submission.replicas() + " to " + Units.count(replicas, "replica");
            tx.submissions().setReplicas(id, replicas);
            tx.runs().preempt(state, RunKind.SCALE, actor, why);
            tx.runs().queueAgain(state.followUps());
            tx.history().add(id, actor, "scaling", why);
        });
    }

    private void record(Transaction tx, Action action, SubmissionState state, String why) {
        SubmissionId id = state.id();
        Run deployment = state.lastDeployment();
        switch (action) {
            case RETRY -> {
                wake(tx, state);
                state.stalledRun().ifPresent(_ -> tx.history().add(id, actor, "retrying", why));
                if (state.submission().status() == Status.FAILED && !state.hasOpen(RunKind.TEARDOWN)) {
                    start(tx, id);
                    tx.runs().enqueue(id, deployment.kind(), deployment.stagesForRetry(), actor, why);
                    tx.submissions().setStatus(id, Status.PENDING, null, actor, why);
                }
            }
            case CANCEL -> cancel(tx, state, why);
            case REACTIVATE -> {
                start(tx, id);
                tx.runs().preempt(state, RunKind.REACTIVATE, actor, why);
                tx.submissions().setStatus(id, Status.PENDING, null, actor, why);
            }
            case DEACTIVATE -> {
                tx.runs().preempt(state, RunKind.DEACTIVATE, actor, why);
                tx.history().add(id, actor, "deactivating", why);
            }
            case TEARDOWN -> {
                tx.runs().preempt(state, RunKind.TEARDOWN, actor, why);
                tx.history().add(id, actor, "tearing down", why);
            }
            case PROTECT, UNPROTECT -> tx.submissions().setProtected(id, action == Action.PROTECT, actor, why);
        }
    }

    private void start(Transaction tx, SubmissionId id) {
        if (developer && tx.policies().removedAsUnsafe(id)) {
            throw new ForbiddenException(
                    id
                            + " was removed for its safety score, and only an operator can bring it back. Ask one, or submit a safer version.");
        }
        tx.policies().markStarted(id, developer);
    }

    private void cancel(Transaction tx, SubmissionState state, String why) {
        if (!state.followUps().isEmpty()) {
            tx.runs().cancel(state.followUps());
            tx.history().add(state.id(), actor, "measuring stopped", why);
            return;
        }
        tx.runs().preempt(state, RunKind.CLEANUP, actor, why);
        if (state.lastDeployment().kind() == RunKind.REACTIVATE) {
            tx.submissions().setStatus(state.id(), Status.INACTIVE, null, actor, why);
        } else {
            tx.submissions()
                    .setStatus(
                            state.id(),
                            Status.FAILED,
                            new Problem("Cancelled by " + actor + ".", "Retry to continue it, or tear it down."),
                            actor,
                            why);
        }
    }

    /** Asking again means "try now", so a stalled run need not wait out its pause. */
    private static void wake(Transaction tx, SubmissionState state) {
        state.stalledRun().ifPresent(tx.runs()::wake);
    }

    private String fateOf(
            Weights weights, Action action, Submission submission, List<Submission> sharers, List<SubmissionId> ids) {
        String what = "the weights of " + submission.spec().sourceName();
        if (action != Action.TEARDOWN) {
            return "Keeps " + what;
        }
        return sharers.stream()
                .filter(other -> !ids.contains(other.id()))
                .findFirst()
                .map(other -> "Keeps " + what + ", which " + other.id() + " still uses")
                .orElseGet(() -> "Deletes " + (submission.spec().fromFolder() ? "Paddock's copy of " : "") + what
                        + (targets.reaches(submission.target())
                                ? " in "
                                        + targets.named(submission.target())
                                                .weights()
                                                .location(weights)
                                : " on " + submission.target()));
    }

    private static Action.Verdict verdict(Action action, SubmissionState state) {
        Action.Verdict verdict = action.on(state);
        if (verdict instanceof Action.Refused refused) {
            throw new ConflictException(refused.problem());
        }
        return verdict;
    }
}
