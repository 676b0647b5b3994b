package dev.paddock.services.submission;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.weights.WeightsTable;
import java.util.Optional;

/** Frees a submission's compute. It is done only when the server and the job are seen gone. */
final class ReleaseStage implements Stage<Submission> {
    @Override
    public Outcome run(StageContext<Submission> context) {
        Journal journal = context.journal();
        DeploymentName name = context.subject().deploymentName();
        if (context.subject().facts() == null) {
            // So a submission to a target that never worked can be cancelled without that target.
            journal.info("It never passed its check, so it has no server");
        } else {
            new WorkloadLog(journal, context.target().servers(), name.value()).removeAndConfirm("server");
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

    /** @return the deployment that the job runs on for, if there is one */
    private static Optional<DeploymentName> removeOrLeaveJob(StageContext<Submission> context, Weights weights) {
        Jobs jobs = context.target().jobs();
        Optional<DeploymentName> waiting = context.journal()
                .read(tx -> new WeightsTable(tx)
                        .sharers(weights, context.subject().deploymentName()).stream()
                                .filter(other -> new SubmissionSearch(tx)
                                        .state(other.createdFor())
                                        .openRun()
                                        .filter(run -> run.kind().takesCompute())
                                        .isPresent())
                                .map(Deployment::name)
                                .findFirst());
        if (waiting.isEmpty()) {
            new WorkloadLog(context.journal(), jobs, weights.jobName()).removeAndConfirm("job");
        }
        return waiting.filter(_ -> jobs.exists(weights.jobName()));
    }
}
