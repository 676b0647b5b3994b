package dev.paddock.services.weights;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.deployment.HoldTable;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.targets.WeightStore;
import java.util.List;

/** Drops a deployment's reference to its weights, and deletes them if it was the last. */
public final class DeleteWeightsStage implements Stage<Submission> {
    @Override
    public Outcome run(StageContext<Submission> context) {
        Journal journal = context.journal();
        DeploymentName user = context.subject().deploymentName();
        Weights weights = context.journal()
                .read(tx -> new WeightsTable(tx).of(context.subject()))
                .orElse(null);
        if (weights == null) {
            journal.info("It refers to no weights");
            return Outcome.DONE;
        }
        // One transaction decides, so that of two teardowns at once exactly one is the last.
        boolean last = journal.write(tx -> {
            List<Deployment> sharers = new WeightsTable(tx).sharers(weights, user);
            if (sharers.isEmpty()) {
                new WeightsTable(tx).markDeleting(weights);
            } else {
                new WeightsTable(tx).release(weights, user);
                journal.log(
                        tx,
                        LogLine.Level.INFO,
                        "Keeping the weights, which " + new HoldTable(tx).anyOn(sharers.getLast()) + " still uses");
            }
            return sharers.isEmpty();
        });
        if (!last) {
            return Outcome.DONE;
        }
        // A job left running for another submission would write the files again.
        new WorkloadLog(journal, context.target().jobs(), weights.jobName()).removeAndConfirm("job");
        WeightStore store = context.target().weights();
        journal.confirmLease();
        store.delete(weights);
        if (store.exists(weights)) {
            return new Outcome.Retry(new Problem(
                    "The weights in " + store.location(weights) + " are still there.",
                    "Paddock keeps trying; check their permissions."));
        }
        journal.update(tx -> {
            new WeightsTable(tx).release(weights, user);
            journal.log(
                    tx, LogLine.Level.INFO, "Confirmed that the weights in " + store.location(weights) + " are gone");
        });
        return Outcome.DONE;
    }
}
