package dev.paddock.services.deployment;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.targets.Jobs;
import java.util.Optional;

/** Frees a submission's compute. It is done only when the server and the job are seen gone. */
public final class ReleaseStage implements Stage {
    @Override
    public Outcome run(StageContext context) {
        Journal journal = context.journal();
        SubmissionId id = context.submission().id();
        if (context.submission().facts() == null) {
            // So a submission to a target that never worked can be cancelled without that target.
            journal.info("It never passed its check, so it has no server");
        } else {
            remove(new WorkloadLog(journal, context.target().servers(), context.serverName()), "server");
        }
        Weights weights = context.weights().orElse(null);
        Optional<SubmissionId> heir = weights == null ? Optional.empty() : removeOrLeaveJob(context, weights);
        journal.update(tx -> {
            tx.submissions().setEndpoint(id, null);
            // A job that runs on for another submission still holds its GPU.
            heir.ifPresent(other -> tx.gpus().handOver(id, other));
            tx.gpus().release(id);
        });
        return Outcome.DONE;
    }

    /** @return the submission that the job runs on for, if there is one */
    private static Optional<SubmissionId> removeOrLeaveJob(StageContext context, Weights weights) {
        SubmissionId id = context.submission().id();
        Jobs jobs = context.target().jobs();
        Optional<SubmissionId> waiting = context.journal()
                .read(tx -> tx.weights().sharers(id).stream()
                        .map(Submission::id)
                        .filter(other -> tx.search()
                                .state(other)
                                .openRun()
                                .filter(run -> run.kind().takesCompute())
                                .isPresent())
                        .findFirst());
        if (waiting.isEmpty()) {
            remove(new WorkloadLog(context.journal(), jobs, weights.jobName()), "job");
        }
        return waiting.filter(_ -> jobs.exists(weights.jobName()));
    }

    public static void remove(WorkloadLog workload, String kind) {
        if (!workload.workloads().exists(workload.name())) {
            return;
        }
        workload.journal().info("Removing " + kind + " " + workload.name());
        workload.collectAndRemove();
        if (workload.workloads().exists(workload.name())) {
            throw StageException.retry(
                    "The " + kind + " " + workload.name() + " is still there.",
                    "Paddock keeps trying; check whether it is stuck on a device or a disk.");
        }
        workload.journal().info("Confirmed that " + kind + " " + workload.name() + " is gone");
    }
}
