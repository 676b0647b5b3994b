package dev.paddock.services.submission;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.StageKind;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.UnreadableRowException;
import dev.paddock.services.deployment.DeployStage;
import dev.paddock.services.deployment.ScaleStage;
import dev.paddock.services.deployment.TemplateStage;
import dev.paddock.services.endpoint.records.Departures;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Pipeline;
import dev.paddock.services.engine.RunRequest;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.weights.DeleteWeightsStage;
import dev.paddock.services.weights.UploadStage;
import dev.paddock.services.weights.WeightsTable;
import java.util.List;
import java.util.function.Supplier;

/** The stages of one of a submission's {@link Lifecycle} runs, and what its end means for the submission. */
final class LifecyclePipeline implements Pipeline<Submission> {
    private final Lifecycle lifecycle;
    private final Targets targets;
    private final Stage<Submission> stressCheck;
    private final List<FollowUp> followUps;

    /** @param followUps in the order in which they are queued */
    LifecyclePipeline(Lifecycle lifecycle, Targets targets, Stage<Submission> stressCheck, List<FollowUp> followUps) {
        this.lifecycle = lifecycle;
        this.targets = targets;
        this.stressCheck = stressCheck;
        this.followUps = followUps;
    }

    static RunRequest request(Lifecycle lifecycle, Submission submission, String actor, String reason) {
        return request(submission, lifecycle.kind(), lifecycle.stages(submission.spec()), actor, reason);
    }

    static RunRequest request(Submission submission, RunKind kind, List<StageRun> stages, String actor, String reason) {
        return new RunRequest(submission.id(), submission.targetId(), kind, stages, actor, reason)
                .on(submission.deploymentName().value());
    }

    /** Cancels every open run, and queues one in their place. */
    static void preempt(Transaction tx, SubmissionState state, Lifecycle next, String actor, String reason) {
        var runs = new RunTable(tx);
        runs.cancel(state.runs());
        runs.enqueue(request(next, state.submission(), actor, reason));
        // A scaling belongs to the server, and goes on for those that stay on it.
        state.openRun()
                .filter(Lifecycle.SCALE::isKindOf)
                .ifPresent(scaling -> Sharing.others(tx, state.submission()).stream()
                        .filter(SubmissionState::serving)
                        .findFirst()
                        .ifPresent(heir -> scale(
                                tx, heir, heir.submission().replicas(), scaling.requestedBy(), scaling.reason())));
    }

    /** Queues a scaling in place of any other of that server. Measurements go on after it. */
    static void scale(Transaction tx, SubmissionState state, int replicas, String actor, String reason) {
        var runs = new RunTable(tx);
        Sharing.others(tx, state.submission())
                .forEach(other -> runs.cancel(
                        other.runs().stream().filter(Lifecycle.SCALE::isKindOf).toList()));
        runs.cancel(state.runs());
        runs.enqueue(
                request(Lifecycle.SCALE, state.submission(), actor, reason).with(new ScaleStage.Parameters(replicas)));
        runs.queueAgain(state.followUps());
        Sharing.makeWayFor(tx, state.submission());
    }

    /** Holds a run up that would otherwise work with blanks. */
    static Submission readable(Submission submission) {
        if (submission.unreadable() != null) {
            throw new StageException(new Outcome.Blocked(submission.unreadable()));
        }
        return submission;
    }

    @Override
    public RunKind kind() {
        return lifecycle.kind();
    }

    /** Freeing what it holds needs only names. */
    @Override
    public Submission subject(Transaction tx, Run run) {
        Submission submission = new SubmissionTable(tx).get((SubmissionId) run.subject());
        return kind().takesCompute() || lifecycle == Lifecycle.SCALE ? readable(submission) : submission;
    }

    @Override
    public Outcome run(StageContext<Submission> context) {
        Supplier<Weights> weights = () -> context.journal()
                .read(tx -> new WeightsTable(tx).of(context.subject()))
                .orElseThrow();
        StageKind kind = StageKind.named(context.stageName()).orElseThrow();
        if (kind().takesCompute() && kind != StageKind.RELEASE) {
            Sharing.holdServer(context);
        }
        if ((kind == StageKind.UPLOAD || kind == StageKind.TEMPLATE) && joinsServer(context)) {
            context.journal().info("The server that it shares is there already");
            return Outcome.DONE;
        }
        Stage<Submission> stage = switch (kind) {
            case CHECK -> new CheckStage();
            case UPLOAD -> new UploadStage();
            case TEMPLATE -> new TemplateStage(weights.get());
            case DEPLOY -> new DeployStage(weights.get());
            case STRESS -> stressCheck;
            case SCALE -> new ScaleStage(weights.get());
            case RELEASE -> new ReleaseStage(lifecycle == Lifecycle.REACTIVATE);
            case DELETE_WEIGHTS ->
                _ -> Sharing.leaveAsLast(context) ? new DeleteWeightsStage().run(context) : Outcome.DONE;
        };
        return stage.run(context);
    }

    @Override
    public void finished(Transaction tx, Journal journal, Run run) {
        var id = (SubmissionId) run.subject();
        lifecycle.result().ifPresent(status -> {
            boolean deployed = status == Status.DEPLOYED;
            new SubmissionTable(tx)
                    .setStatus(
                            id,
                            status,
                            null,
                            deployed ? HistoryEntry.ENGINE : run.requestedBy(),
                            deployed ? "passed its stress check" : run.reason());
            journal.log(tx, LogLine.Level.INFO, id + " is now " + Units.word(status));
            if (deployed) {
                retirePredecessor(tx, journal, run);
                queueFollowUps(tx, journal, new SubmissionSearch(tx).state(id));
            }
        });
    }

    @Override
    public void failed(Transaction tx, Run run, StageRun stage, Problem problem) {
        var submissions = new SubmissionTable(tx);
        Submission submission = submissions.get((SubmissionId) run.subject());
        submissions.setStatus(
                submission.id(),
                Status.FAILED,
                problem,
                HistoryEntry.ENGINE,
                stage.title() + " failed: " + problem.cause());
        new RunTable(tx)
                .enqueue(request(Lifecycle.CLEANUP, submission, HistoryEntry.ENGINE, stage.title() + " failed"));
    }

    private static boolean joinsServer(StageContext<Submission> context) {
        Submission submission = context.subject();
        return (!submission.sharesWith().isEmpty() || !submission.serverLog().equals(submission.id()))
                && submission.manifest() != null
                && context.target()
                        .servers()
                        .seemsToExist(submission.deploymentName().value());
    }

    private void queueFollowUps(Transaction tx, Journal journal, SubmissionState state) {
        for (FollowUp followUp : followUps) {
            try {
                followUp.afterDeployment(
                        tx, state, targets.of(state.submission().targetId()));
            } catch (UnreadableRowException e) {
                journal.log(tx, LogLine.Level.WARN, "The " + followUp.kind() + " run is left out. " + e.problem());
            }
        }
    }

    private static void retirePredecessor(Transaction tx, Journal journal, Run run) {
        var submissions = new SubmissionTable(tx);
        var id = (SubmissionId) run.subject();
        var departures = new Departures(tx, run.requestedBy());
        submissions.takeReplaced(id).ifPresent(previous -> {
            List<String> refusals = submissions.get(previous).isProtected()
                    ? List.of()
                    : departures.handOver(previous, id, submissions::get);
            if (!refusals.isEmpty()) {
                journal.log(
                        tx,
                        LogLine.Level.WARN,
                        "The previous version stays behind its endpoint: " + refusals.getFirst());
                return;
            }
            SubmissionState old = new SubmissionSearch(tx).state(previous);
            switch (Action.DEACTIVATE.on(old)) {
                case Action.Allowed _ -> {
                    String why = "replaced by " + run.subject();
                    departures.leave(previous, why);
                    preempt(tx, old, Lifecycle.DEACTIVATE, run.requestedBy(), why);
                    submissions.record(old.id(), run.requestedBy(), Event.of(EventType.DEACTIVATING), why);
                    journal.log(tx, LogLine.Level.INFO, "Deactivating " + old.id() + ", which this version replaces");
                }
                case Action.Refused refused ->
                    journal.log(
                            tx,
                            LogLine.Level.WARN,
                            "The previous version is left as it is: "
                                    + refused.problem().cause());
                case Action.Needless _ -> {}
            }
        });
    }
}
