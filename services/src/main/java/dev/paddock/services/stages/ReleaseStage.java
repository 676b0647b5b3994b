package dev.paddock.services.stages;

import dev.paddock.model.run.Outcome;
import dev.paddock.model.run.SetbackException;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.store.Journal;

/** Frees a submission's compute. It is done only when the server and the job are seen gone. */
final class ReleaseStage implements Stage {
    @Override
    public Outcome run(StageContext context) {
        Journal journal = context.journal();
        SubmissionId id = context.submission().id();
        remove(new WorkloadLog(journal, context.target().servers(), context.serverName()), "server");
        context.weights().ifPresent(weights -> {
            boolean awaited = journal.read(tx -> tx.weights().sharers(id).stream()
                    .anyMatch(other -> tx.search()
                            .state(other.id())
                            .openRun()
                            .filter(run -> run.kind().takesCompute())
                            .isPresent()));
            if (!awaited) {
                remove(new WorkloadLog(journal, context.target().jobs(), weights.jobName()), "job");
            }
        });
        journal.update(tx -> {
            tx.submissions().setEndpoint(id, null);
            tx.gpus().release(id);
        });
        return Outcome.DONE;
    }

    static void remove(WorkloadLog workload, String kind) {
        if (!workload.workloads().exists(workload.name())) {
            return;
        }
        workload.journal().info("Removing " + kind + " " + workload.name());
        workload.collectAndRemove();
        if (workload.workloads().exists(workload.name())) {
            throw SetbackException.retry(
                    "The " + kind + " " + workload.name() + " is still there.",
                    "Paddock keeps trying; check whether it is stuck on a device or a disk.");
        }
        workload.journal().info("Confirmed that " + kind + " " + workload.name() + " is gone");
    }
}
