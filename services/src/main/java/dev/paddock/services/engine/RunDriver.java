package dev.paddock.services.engine;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.RetryPolicy;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.UnreadableRowException;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.io.Pause;
import dev.paddock.services.targets.Targets;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Takes one leased run through its stages, until it ends or must wait. Each step is one transaction. */
final class RunDriver {

    private static final Logger LOG = LoggerFactory.getLogger(RunDriver.class);

    private static final Duration BLOCKED_RECHECK = Duration.ofSeconds(10);

    private final Store store;
    private final Targets targets;
    private final Map<RunKind, Pipeline<?>> pipelines;
    private final RetryPolicy retry;

    RunDriver(Store store, Targets targets, Map<RunKind, Pipeline<?>> pipelines, RetryPolicy retry) {
        this.store = store;
        this.targets = targets;
        this.pipelines = pipelines;
        this.retry = retry;
    }

    void drive(Lease lease) {
        while (true) {
            Run run = store.read(tx -> new RunTable(tx).get(lease.run()));
            Optional<StageRun> next = run.currentStage();
            if (next.isEmpty()) {
                Journal journal = Journal.under(lease, store, null);
                journal.update(tx -> {
                    new RunTable(tx).setState(run, RunState.DONE, null, Duration.ZERO);
                    pipelineOf(run).finished(tx, journal, run);
                });
                return;
            }
            StageRun stage = next.get();
            MDC.put("stage", stage.name());
            Journal journal = Journal.under(lease, store, stage.name());
            if (attempt(pipelineOf(run), journal, run, stage) instanceof Outcome.Unfinished unfinished) {
                journal.update(tx -> recordUnfinished(tx, journal, run, stage, unfinished));
                return;
            }
            journal.update(tx -> {
                new RunTable(tx).setStage(run, stage, RunState.DONE);
                new RunTable(tx).clearProblem(run);
                Duration took = new RunTable(tx)
                        .get(run.id())
                        .stages()
                        .get(stage.position())
                        .duration(tx.now())
                        .orElseThrow();
                journal.log(tx, LogLine.Level.INFO, stage.title() + " done in " + Units.duration(took));
            });
        }
    }

    private Pipeline<?> pipelineOf(Run run) {
        return requireNonNull(pipelines.get(run.kind()));
    }

    private <S> Outcome attempt(Pipeline<S> pipeline, Journal journal, Run run, StageRun stage) {
        if (stage.state().held()) {
            journal.holdBack();
        } else {
            journal.update(tx -> {
                new RunTable(tx).setStage(run, stage, RunState.RUNNING);
                journal.log(
                        tx, LogLine.Level.INFO, stage.title() + (stage.startedAt() == null ? " started" : " resumed"));
            });
        }
        try {
            S subject = journal.read(tx -> pipeline.subject(tx, run));
            return pipeline.run(new StageContext<>(journal, targets.of(run.target()), subject, run, stage));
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
            case UnreadableRowException e -> new Outcome.Blocked(e.problem());
            case RequestFailedException _ ->
                new Outcome.Retry(new Problem(message, "Read the server's output in the log."));
            case BadInputException _ -> new Outcome.Failed(new Problem(message, "Then retry or resubmit."));
            case UncheckedIOException _, StoreException _ ->
                new Outcome.Retry(new Problem(message, "Check the disk and its permissions, then retry."));
            default -> {
                LOG.error("A stage failed unexpectedly", failure);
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
            new RunTable(tx).setState(run, RunState.RETRYING, problem, delay);
            journal.log(
                    tx,
                    LogLine.Level.WARN,
                    problem.cause() + " Attempt " + (attempt + 1) + " of " + retry.attempts() + " in "
                            + Units.duration(delay) + ".");
        } else if (unfinished instanceof Outcome.Waiting waiting) {
            hold(tx, journal, run, RunState.WAITING, problem, waiting.pause());
        } else if (unfinished instanceof Outcome.Blocked || run.kind().purpose() == RunKind.Purpose.MAINTAIN) {
            hold(tx, journal, run, RunState.BLOCKED, problem, BLOCKED_RECHECK);
        } else {
            new RunTable(tx).setState(run, RunState.FAILED, problem, Duration.ZERO);
            pipelineOf(run).failed(tx, run, stage, problem);
            journal.log(
                    tx,
                    LogLine.Level.ERROR,
                    stage.title() + " failed: " + problem.cause() + "\nNext: " + problem.nextStep());
        }
    }

    private static void hold(
            Transaction tx, Journal journal, Run run, RunState state, Problem problem, Duration pause) {
        Run before = new RunTable(tx).get(run.id());
        boolean waiting = state == RunState.WAITING;
        new RunTable(tx).setState(run, state, problem, pause);
        // Causes hold ages and counts, so it is the next step that tells one obstacle from another.
        if (before.shownState() != state
                || before.problem() == null
                || !before.problem().nextStep().equals(problem.nextStep())) {
            journal.log(
                    tx,
                    LogLine.Level.WARN,
                    (waiting ? "Waiting: " : "Blocked: ") + problem.cause() + "\nNext: " + problem.nextStep());
            if (!waiting) {
                new EventTable(tx)
                        .add(
                                run.subject(),
                                run.target().name(),
                                HistoryEntry.ENGINE,
                                Event.of(EventType.BLOCKED),
                                problem.toString());
            }
        }
    }
}
