package dev.paddock.services.load;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.StageKind;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.deployment.TestTrafficTable;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.monitoring.Watches;
import dev.paddock.services.submission.Models;
import dev.paddock.services.submission.Sharing;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.Targets;
import java.util.List;

/** Rounds that a user starts and waits for. They change no status, so they need no run. */
public final class LoadTests {
    private final Store store;
    private final Targets targets;
    private final Models models;
    private final Watches watches;

    private final String actor;

    public LoadTests(Models models, Watches watches, String actor) {
        this.actor = actor;
        this.watches = watches;
        this.store = models.store();
        this.targets = models.targets();
        this.models = models;
    }

    /** The round that the submission's target uses for its stress check. */
    public StressPlan stressPlan(SubmissionId id) {
        SubmissionState state = store.read(tx -> new SubmissionSearch(tx).state(id));
        Models.requireWorkable(state);
        Submission submission = state.submission();
        return targets.of(submission.targetId()).stressPlan(submission.spec());
    }

    /**
     * Queues a longer round for each of these that is serving. An engine runs them, one at a time on each server.
     *
     * @return those that it was queued for
     */
    public List<SubmissionId> measureMore(List<Side.Choice> choices) {
        List<SubmissionId> queued = store.write(tx -> choices.stream()
                .filter(choice -> {
                    SubmissionState state = new SubmissionSearch(tx).state(choice.id());
                    boolean able = state.serving() && !state.readOnly();
                    if (able && !state.hasOpen(RoundStage.RUN)) {
                        new RoundStage(models).start(tx, state, choice.round(), actor);
                    }
                    return able;
                })
                .map(Side.Choice::id)
                .distinct()
                .toList());
        if (queued.isEmpty()) {
            throw new ConflictException("None of them is serving. Reactivate those that you want measured.");
        }
        return queued;
    }

    /** One more round, kept with the submission's others. */
    public StressRound stress(SubmissionId id, LoadPlan plan, StressRunner.Listener listener) {
        SubmissionState state = store.read(tx -> new SubmissionSearch(tx).state(id));
        Models.requireWorkable(state);
        store.read(tx -> Sharing.others(tx, state.submission())).stream()
                .flatMap(other -> other.nextRun().stream())
                .filter(run -> run.state() == RunState.RUNNING && run.kind().purpose() != RunKind.Purpose.MAINTAIN)
                .findFirst()
                .ifPresent(run -> {
                    throw new ConflictException(new Problem(
                            "Its server is busy with the " + run.kind() + " run of " + run.subject()
                                    + ", and each would disturb the other.",
                            "Wait for that run, or cancel it."));
                });
        String stage = StageKind.STRESS.stageName(state.submission().spec());
        Models.Open model = models.testing(models.open(id));
        return RecordedRound.run(Journal.of(id, store, stage), id, model.server(), plan, listener.and(_ -> {
            models.testing(model);
            if (!store.read(tx -> new SubmissionSearch(tx).state(id)).serving()) {
                throw StageException.failed(
                        "The round was cut short, because " + id + " is no longer serving.",
                        "The samples so far are kept.");
            }
        }));
    }

    /** One round against a server that is no submission. Nothing is stored. */
    public StressRound stress(ForeignServer.Location server, LoadPlan plan, StressRunner.Listener listener) {
        return new StressRunner(ForeignServer.at(server, store.secrets(), plan.timeout()), plan)
                .runAlone(store::now, listener);
    }

    /** The same against a watched deployment, whose charts mark the time. */
    public StressRound stress(DeploymentKey watched, LoadPlan plan, StressRunner.Listener listener) {
        Responder server = watches.server(watched, plan.timeout());
        TestTrafficTable.mark(store, watched);
        return new StressRunner(server, plan).runAlone(store::now, listener.and(_ -> {
            if (TestTrafficTable.mark(store, watched)) {
                watches.location(watched);
            }
        }));
    }
}
