package dev.paddock.services.engine;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.RetryPolicy;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.StageKind;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Pause;
import dev.paddock.services.submission.FollowUps;
import dev.paddock.services.submission.Models;
import dev.paddock.services.targets.Targets;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Takes one leased run through its stages, until it ends or must wait. Each step is one transaction. */
final class RunDriver {

    private static final System.Logger LOG = System.getLogger(RunDriver.class.getName());

    private static final Duration BLOCKED_RECHECK = Duration.ofSeconds(10);

    private final Store store;
    private final Models models;
    private final Function<StageKind, Stage> stages;
    private final RetryPolicy retry;

    RunDriver(Store store, Targets targets, Function<StageKind, Stage> stages, RetryPolicy retry) {
        this.store = store;
        this.models = new Models(store, targets);
        this.stages = stages;
        this.retry = retry;
    }

    void drive(Lease lease) {
        while (true) {
            Run run = store.read(tx -> tx.runs().get(lease.run()));
            Optional<StageRun> next = run.currentStage();
            if (next.isEmpty()) {
                finish(Journal.under(lease, store, null), run);
                return;
            }
            StageRun stage = next.get();
            Journal journal = Journal.under(lease, store, stage.name());
            if (attempt(journal, run, stage) instanceof Outcome.Unfinished unfinished) {
                journal.update(tx -> recordUnfinished(tx, journal, run, stage, unfinished));
                return;
            }
            journal.update(tx -> {
                tx.runs().setStage(run, stage, RunState.DONE);
                tx.runs().clearProblem(run);
                Duration took = tx.runs()
                        .get(run.id())
                        .stages()
                        .get(stage.position())
                        .duration(tx.now())
                        .orElseThrow();
                journal.log(tx, LogLine.Level.INFO, stage.title() + " done in " + Units.duration(took));
            });
        }
    }

    private Outcome attempt(Journal journal, Run run, StageRun stage) {
        Submission submission = journal.write(tx -> {
            if (stage.state().held()) {
                journal.holdBack();
            } else {
                tx.runs().setStage(run, stage, RunState.RUNNING);
                journal.log(
                        tx, LogLine.Level.INFO, stage.title() + (stage.startedAt() == null ? " started" : " resumed"));
            }
            return tx.submissions().get(run.submission());
        });
        try {
            var context = new StageContext(journal, models, submission, run, stage);
            return stages.apply(StageKind.named(stage.name()).orElseThrow()).run(context);
        } catch (LeaseLostException e) {
            throw e;
        } catch (RuntimeException e) {
            // An interrupt can surface as any failure, and is none: the run is being handed on.
            Pause.checkCancelled();
            // Nor is an outage of the store, which must not use up the stage's attempts.
            if (e instanceof StoreException failure && failure.isOutage()) {
                throw e;
            }
            return outcomeOf(e);
        }
    }

    private static Outcome outcomeOf(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure) {
            case StageException e -> e.outcome();
            case BadInputException _ -> new Outcome.Failed(new Problem(message, "Then retry or resubmit."));
            case UncheckedIOException _, StoreException _ ->
                new Outcome.Retry(new Problem(message, "Check the disk and its permissions, then retry."));
            default -> {
                LOG.log(System.Logger.Level.ERROR, "A stage failed unexpectedly", failure);
                yield new Outcome.Retry(new Problem(
                        "Unexpected error: " + failure + ".", "Retry; paddock.log in the workspace has the details."));
            }
        };
    }

    private void recordUnfinished(
            Transaction tx, Journal journal, Run run, StageRun stage, Outcome.Unfinished unfinished) {
        Problem problem = unfinished.problem();
        int attempt = stage.failedAttempts() + 1;
        if (unfinished instanceof Outcome.Retry && attempt < retry.attempts()) {
            Duration delay = retry.delayAfter(attempt);
            tx.runs().setState(run, RunState.RETRYING, problem, delay);
            journal.log(
                    tx,
                    LogLine.Level.WARN,
                    problem.cause() + " Attempt " + (attempt + 1) + " of " + retry.attempts() + " in "
                            + Units.duration(delay) + ".");
        } else if (unfinished instanceof Outcome.Waiting waiting) {
            hold(tx, journal, run, RunState.WAITING, problem, waiting.pause());
        } else if (run.kind().followsUp() && !(unfinished instanceof Outcome.Blocked)) {
            tx.runs().setState(run, RunState.FAILED, problem, Duration.ZERO);
            tx.history()
                    .add(
                            run.submission(),
                            HistoryEntry.ENGINE,
                            switch (run.kind()) {
                                case SAFETY -> "not scored";
                                case PROFILE -> "not profiled";
                                default -> "battles stopped";
                            },
                            problem.cause());
            logFailure(tx, journal, stage, problem);
        } else if (unfinished instanceof Outcome.Blocked || !run.kind().takesCompute()) {
            // A run that frees things never gives up: what it leaves behind would cost money and be forgotten.
            hold(tx, journal, run, RunState.BLOCKED, problem, BLOCKED_RECHECK);
        } else {
            tx.runs().setState(run, RunState.FAILED, problem, Duration.ZERO);
            tx.submissions()
                    .setStatus(
                            run.submission(),
                            Status.FAILED,
                            problem,
                            HistoryEntry.ENGINE,
                            stage.title() + " failed: " + problem.cause());
            tx.runs().enqueue(run.submission(), RunKind.CLEANUP, HistoryEntry.ENGINE, stage.title() + " failed");
            logFailure(tx, journal, stage, problem);
        }
    }

    private static void logFailure(Transaction tx, Journal journal, StageRun stage, Problem problem) {
        journal.log(
                tx,
                LogLine.Level.ERROR,
                stage.title() + " failed: " + problem.cause() + "\nNext: " + problem.nextStep());
    }

    private static void hold(
            Transaction tx, Journal journal, Run run, RunState state, Problem problem, Duration pause) {
        Run before = tx.runs().get(run.id());
        boolean waiting = state == RunState.WAITING;
        tx.runs().setState(run, state, problem, pause);
        // Causes hold ages and counts, so it is the next step that tells one obstacle from another.
        if (before.shownState() != state
                || before.problem() == null
                || !before.problem().nextStep().equals(problem.nextStep())) {
            journal.log(
                    tx,
                    LogLine.Level.WARN,
                    (waiting ? "Waiting: " : "Blocked: ") + problem.cause() + "\nNext: " + problem.nextStep());
            if (!waiting) {
                tx.history().add(run.submission(), HistoryEntry.ENGINE, "blocked", problem.toString());
            }
        }
    }

    private static void retirePredecessor(Transaction tx, Journal journal, Run run) {
        tx.submissions().takeReplaced(run.submission()).map(tx.search()::state).ifPresent(old -> {
            switch (Action.DEACTIVATE.on(old)) {
                case Action.Allowed _ -> {
                    String why = "replaced by " + run.submission();
                    tx.runs().preempt(old, RunKind.DEACTIVATE, run.requestedBy(), why);
                    tx.history().add(old.id(), run.requestedBy(), "deactivating", why);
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

    private void finish(Journal journal, Run run) {
        journal.update(tx -> {
            tx.runs().setState(run, RunState.DONE, null, Duration.ZERO);
            run.kind().result().ifPresent(status -> {
                if (run.kind().takesCompute()) {
                    tx.submissions()
                            .setStatus(run.submission(), status, null, HistoryEntry.ENGINE, "passed its stress check");
                } else {
                    tx.submissions().setStatus(run.submission(), status, null, run.requestedBy(), run.reason());
                }
                journal.log(tx, LogLine.Level.INFO, run.submission() + " is now " + Units.word(status));
                if (status == Status.DEPLOYED) {
                    retirePredecessor(tx, journal, run);
                    FollowUps.afterDeployment(
                            tx,
                            run.submission(),
                            models.targets()
                                    .named(tx.submissions()
                                            .get(run.submission())
                                            .target())
                                    .profiling());
                }
            });
        });
    }
}
