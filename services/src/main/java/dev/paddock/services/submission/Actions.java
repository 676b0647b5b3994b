package dev.paddock.services.submission;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.ForbiddenException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.deployment.HoldTable;
import dev.paddock.services.endpoint.records.Departures;
import dev.paddock.services.endpoint.records.EndpointTable;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.weights.WeightsTable;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Records what a user wants done to submissions. The engine then does it. */
public final class Actions {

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
                SubmissionState state = new SubmissionSearch(tx).state(id);
                state.followUps().stream()
                        .filter(_ -> action.allowedOn(state))
                        .forEach(run -> lines.add("Stops the " + run.kind() + " run of " + id));
                if (action == Action.CANCEL && !state.followUps().isEmpty()) {
                    lines.add("Keeps " + id + " serving, and keeps what has been measured");
                } else if (verdict(action, state) instanceof Action.Allowed) {
                    if (action != Action.CANCEL) {
                        state.neededByCallers(ids).ifPresent(problem -> {
                            throw new ConflictException(problem);
                        });
                        state.endpoints()
                                .forEach(place -> lines.add("Takes " + id + " out of the endpoint " + place
                                        + ", and lets its requests finish first"));
                    }
                    if (action == Action.TEARDOWN) {
                        lines.add("Retires " + id + " for good");
                    }
                    state.openRun().ifPresent(run -> lines.add("Stops the " + run.kind() + " run of " + id));
                    Submission submission = state.submission();
                    if (submission.status() == Status.DEPLOYED || submission.status() == Status.PENDING) {
                        lines.add(fateOfServer(tx, submission, ids));
                    }
                    new WeightsTable(tx)
                            .of(submission)
                            .ifPresent(weights -> lines.add(fateOf(tx, weights, action, submission, ids)));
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
        return store.write(tx -> {
            tx.lockAll(ids.stream().map(Subject::key).toList());
            return ids.stream()
                    .flatMap(id -> apply(tx, action, id, why).stream())
                    .toList();
        });
    }

    /** @return why there was nothing to do, if there was not */
    public Optional<String> apply(Transaction tx, Action action, SubmissionId id, String why) {
        tx.lock(id);
        // Two members that leave at once must not each count on the other.
        var _ = new EndpointTable(tx).with(id);
        SubmissionState state = new SubmissionSearch(tx).state(id);
        if (verdict(action, state) instanceof Action.Needless nothing) {
            wake(tx, state);
            return Optional.of(nothing.why());
        }
        new LogTable(tx)
                .append(
                        new LogTable.Origin(id, null, null, LogLine.ENGINE),
                        LogLine.Level.INFO,
                        List.of(action.title() + " requested by " + actor));
        record(tx, action, state, why);
        return Optional.empty();
    }

    /** Cancels the follow-ups of one kind. What they have finished is kept. */
    public void stopFollowUps(RunKind kind, List<SubmissionId> ids) {
        store.update(tx -> ids.forEach(id -> {
            SubmissionState state = new SubmissionSearch(tx).state(id);
            if (state.hasOpen(kind)) {
                new TargetTable(tx).requireWritable(state.submission().target());
                new RunTable(tx).cancel(state.followUps(kind));
                new SubmissionTable(tx)
                        .record(id, actor, Event.other("measuring stopped"), "the " + kind + " run was cancelled");
            }
        }));
    }

    /** Sets the number of replicas of a deployed model on a cluster. */
    public void scale(SubmissionId id, int replicas, String reason) {
        if (replicas < 1 || replicas > Serving.MAX_REPLICAS) {
            throw new BadInputException("The number of replicas must be from 1 to " + Serving.MAX_REPLICAS
                    + ". To stop serving, deactivate it.");
        }
        store.update(tx -> {
            SubmissionState state = new SubmissionSearch(tx).state(id);
            Submission submission = state.submission();
            new TargetTable(tx).requireWritable(submission.target());
            if (!state.serving()) {
                throw new BadInputException(id + " is not serving, and only a deployed model can be scaled.");
            }
            if (!submission.onCluster() || !(targets.of(submission.targetId()) instanceof Cluster cluster)) {
                throw new BadInputException(
                        id + " runs on a computer, which has one server for each model. Only a cluster scales.");
            }
            DeploymentName name = submission.deploymentName();
            new GpuTable(tx).lockCap(cluster.name());
            int held = new GpuTable(tx).held(name);
            int needed = new GpuTable(tx).perReplica(name) * replicas;
            int spare = cluster.gpuCap().orElse(GpuTable.NO_CAP) - new GpuTable(tx).heldOn(cluster.name());
            if (needed > held && needed - held > spare) {
                throw new BadInputException(Units.count(replicas, "replica") + " would need "
                        + Units.count(needed - held, "more GPU") + ", and the cap leaves " + Math.max(0, spare)
                        + ". Deactivate another model, or raise " + cluster.setting("max_gpus") + ".");
            }
            new GpuTable(tx).set(name, Math.max(held, needed));
            String why = "from " + submission.replicas() + " to " + Units.count(replicas, "replica")
                    + Sentences.because(reason);
            new DeploymentTable(tx).setReplicas(name, replicas);
            LifecyclePipeline.scale(tx, state, replicas, actor, why);
            requireNonNull(submission.deployment())
                    .users()
                    .forEach(user -> new SubmissionTable(tx).record(user, actor, Event.other("scaling"), why));
        });
    }

    private void record(Transaction tx, Action action, SubmissionState state, String why) {
        SubmissionId id = state.id();
        Run deployment = state.lastDeployment();
        switch (action) {
            case RETRY -> {
                wake(tx, state);
                state.stalledRun()
                        .ifPresent(_ -> new SubmissionTable(tx).record(id, actor, Event.other("retrying"), why));
                if (state.submission().status() == Status.FAILED && !state.hasOpen(Lifecycle.TEARDOWN.kind())) {
                    start(tx, id);
                    new RunTable(tx)
                            .enqueue(LifecyclePipeline.request(
                                    state.submission(),
                                    deployment.kind(),
                                    Lifecycle.stagesForRetry(deployment),
                                    actor,
                                    why));
                    Sharing.makeWayFor(tx, state.submission());
                    new SubmissionTable(tx).setStatus(id, Status.PENDING, null, actor, why);
                }
            }
            case CANCEL -> cancel(tx, state, why);
            case REACTIVATE -> {
                start(tx, id);
                LifecyclePipeline.preempt(tx, state, Lifecycle.REACTIVATE, actor, why);
                Sharing.makeWayFor(tx, state.submission());
                new SubmissionTable(tx).setStatus(id, Status.PENDING, null, actor, why);
            }
            case DEACTIVATE -> {
                new Departures(tx, actor).leave(id, why);
                LifecyclePipeline.preempt(tx, state, Lifecycle.DEACTIVATE, actor, why);
                new SubmissionTable(tx).record(id, actor, Event.of(EventType.DEACTIVATING), why);
            }
            case TEARDOWN -> {
                new Departures(tx, actor).leave(id, why);
                LifecyclePipeline.preempt(tx, state, Lifecycle.TEARDOWN, actor, why);
                new SubmissionTable(tx).record(id, actor, Event.of(EventType.TEARING_DOWN), why);
            }
            case PROTECT, UNPROTECT -> new SubmissionTable(tx).setProtected(id, action == Action.PROTECT, actor, why);
        }
    }

    private void start(Transaction tx, SubmissionId id) {
        if (developer && new SubmissionTable(tx).removedAsUnsafe(id)) {
            throw new ForbiddenException(
                    id
                            + " was removed for its safety score, and only an operator can bring it back. Ask one, or submit a safer version.");
        }
        new SubmissionTable(tx).markStarted(id, developer);
    }

    private void cancel(Transaction tx, SubmissionState state, String why) {
        if (!state.followUps().isEmpty()) {
            new RunTable(tx).cancel(state.followUps());
            new SubmissionTable(tx).record(state.id(), actor, Event.other("measuring stopped"), why);
            return;
        }
        LifecyclePipeline.preempt(tx, state, Lifecycle.CLEANUP, actor, why);
        if (Lifecycle.REACTIVATE.isKindOf(state.lastDeployment())) {
            new SubmissionTable(tx).setStatus(state.id(), Status.INACTIVE, null, actor, why);
        } else {
            new SubmissionTable(tx)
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
        state.stalledRun().ifPresent(new RunTable(tx)::wake);
    }

    private static String fateOfServer(Transaction tx, Submission submission, List<SubmissionId> ids) {
        List<SubmissionId> staying = Sharing.others(tx, submission).stream()
                .filter(other -> !ids.contains(other.id()) && !other.leaving())
                .map(SubmissionState::id)
                .toList();
        if (!staying.isEmpty()) {
            return "Keeps the server " + submission.deploymentName() + " and its GPUs, for " + Sentences.list(staying);
        }
        String users = Sentences.list(
                requireNonNull(submission.deployment()).users().size() > 1
                        ? submission.deployment().users()
                        : List.of(submission.id()));
        return submission.endpoint() == null
                ? "Removes any job or server of " + users + " on " + submission.target()
                : "Removes the server of " + users + " on " + submission.target() + " (" + submission.endpoint() + ")";
    }

    private String fateOf(
            Transaction tx, Weights weights, Action action, Submission submission, List<SubmissionId> ids) {
        String what = "the weights of " + submission.spec().sourceName();
        if (action != Action.TEARDOWN) {
            return "Keeps " + what;
        }
        return new DeploymentTable(tx)
                .using(weights.id()).stream()
                        .flatMap(deployment -> new HoldTable(tx).on(deployment.name()).keySet().stream())
                        .filter(other -> !ids.contains(other))
                        .findFirst()
                        .map(other -> "Keeps " + what + ", which " + other + " still uses")
                        .orElseGet(
                                () -> "Deletes " + (submission.spec().fromFolder() ? "Paddock's copy of " : "") + what
                                        + (targets.reaches(submission.targetId())
                                                ? " in "
                                                        + targets.of(submission.targetId())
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
