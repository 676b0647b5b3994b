package dev.paddock.services.submission;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.deployment.HoldTable;
import dev.paddock.services.deployment.ServerLogs;
import dev.paddock.services.endpoint.records.ClaimTable;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.io.Pause;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.weights.WeightsTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Frees a submission's compute, unless others share it. It is done only when the server and the job are seen gone.
 *
 * @param restarting whether the submission is about to start again
 */
record ReleaseStage(boolean restarting) implements Stage<Submission> {

    private static final int DRAIN_LOOKS = 30;
    private static final Duration DRAIN_PAUSE = Duration.ofMillis(100);

    private enum Decision {
        KEEP,
        RESTART,
        REMOVE,
        NEVER_STARTED
    }

    @Override
    public Outcome run(StageContext<Submission> context) {
        Journal journal = context.journal();
        DeploymentName name = context.subject().deploymentName();
        Decision decision =
                journal.write(tx -> decide(tx, journal, context.subject().id(), name));
        if (decision == Decision.KEEP) {
            return Outcome.DONE;
        }
        if (decision == Decision.NEVER_STARTED) {
            // So a submission to a target that never worked can be cancelled without that target.
            journal.info("It never passed its check, so it has no server");
        } else {
            drain(context);
            ServerLogs.of(context).removeAndConfirm("server");
        }
        if (decision == Decision.RESTART) {
            journal.update(tx -> new DeploymentTable(tx).setRestarting(name));
            return Outcome.DONE;
        }
        Optional<DeploymentName> heir = journal.read(tx -> new WeightsTable(tx).of(context.subject()))
                .flatMap(weights -> removeOrLeaveJob(context, weights));
        journal.update(tx -> {
            // A job that runs on for another deployment still holds its GPU.
            heir.ifPresent(other -> new GpuTable(tx).handOver(name, other));
            new DeploymentTable(tx).setReleased(name);
        });
        return Outcome.DONE;
    }

    /** One transaction decides, so that of several that leave at once exactly one is the last. */
    private Decision decide(Transaction tx, Journal journal, SubmissionId id, DeploymentName name) {
        var holds = new HoldTable(tx);
        Map<SubmissionId, HoldTable.Hold> others = holds.on(name);
        others.remove(id);
        Submission submission = new SubmissionTable(tx).get(id);
        List<SubmissionId> users = submission.sharesWith();
        if (users.isEmpty() && !others.containsValue(HoldTable.Hold.RELEASING)) {
            holds.set(name, id, HoldTable.Hold.RELEASING);
            return submission.facts() == null && submission.manifest() == null
                    ? Decision.NEVER_STARTED
                    : Decision.REMOVE;
        }
        boolean staying = restarting && !users.isEmpty();
        holds.set(name, id, staying ? HoldTable.Hold.SERVER : HoldTable.Hold.WEIGHTS);
        boolean restart = staying && submission.health().problem() != null;
        journal.log(
                tx,
                LogLine.Level.INFO,
                users.isEmpty()
                        ? "Another submission is removing the server"
                        : (restart
                                        ? "The server is not answering, so it is restarted also for "
                                        : "Keeping the server for ")
                                + Sentences.list(users));
        return restart ? Decision.RESTART : Decision.KEEP;
    }

    /** Routers let go within a moment unless they have requests in hand. A server that is not answering has none that could end well. */
    private static void drain(StageContext<Submission> context) {
        Submission submission = context.subject();
        for (int look = 0;
                submission.health().problem() == null
                        && context.journal().read(tx -> new ClaimTable(tx).inUse(submission.deploymentName()));
                look++) {
            if (look == DRAIN_LOOKS) {
                throw new StageException(new Outcome.Waiting(
                        new Problem(
                                "Draining: an engine or a gateway may still have requests on its server.",
                                "It goes on by itself once they have ended."),
                        Duration.ofSeconds(1)));
            }
            Pause.of(DRAIN_PAUSE);
        }
    }

    /** @return the deployment that the job runs on for, if there is one */
    private static Optional<DeploymentName> removeOrLeaveJob(StageContext<Submission> context, Weights weights) {
        Jobs jobs = context.target().jobs();
        Optional<DeploymentName> waiting = context.journal()
                .read(tx -> new WeightsTable(tx)
                        .sharers(weights, context.subject().deploymentName()).stream()
                                .filter(other -> other.users().stream()
                                        .flatMap(user -> new SubmissionSearch(tx).state(user).openRun().stream())
                                        .anyMatch(run -> run.kind().takesCompute()))
                                .map(Deployment::name)
                                .findFirst());
        if (waiting.isEmpty()) {
            new WorkloadLog(context.journal(), jobs, weights.jobName()).removeAndConfirm("job");
        }
        return waiting.filter(_ -> jobs.exists(weights.jobName()));
    }
}
