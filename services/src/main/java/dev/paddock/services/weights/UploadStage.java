package dev.paddock.services.weights;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.deployment.GpuCap;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.WeightStore;

/** Sees that complete weights exist on the target, by adopting or starting the one job that prepares them. */
public final class UploadStage implements Stage<Submission> {
    @Override
    public Outcome run(StageContext<Submission> context) {
        Weights weights = context.journal()
                .read(tx -> new WeightsTable(tx).of(context.subject()))
                .orElseThrow();
        WeightStore store = context.target().weights();
        Jobs jobs = context.target().jobs();
        Journal journal = context.journal();
        var output = new WorkloadLog(journal, jobs, weights.jobName());
        // Neither reusing weights nor queueing for GPUs, which comes here every few seconds, needs to ask the cluster.
        if (!jobs.seemsToExist(weights.jobName())) {
            if (store.complete(weights)) {
                return done(context, "Reusing the weights in " + store.location(weights));
            }
            if (context.resumed()) {
                GpuCap.claim(context, jobs.gpus(weights), 1);
            }
        }
        // A job that ended before this stage began says nothing about it: its cause may since have been mended.
        boolean watched = false;
        while (true) {
            switch (watched || context.resumed() ? jobs.lastSeen(weights.jobName()) : jobs.observe(weights.jobName())) {
                case Jobs.Absent _ -> {
                    if (store.complete(weights)) {
                        return done(
                                context,
                                (watched ? "The weights are ready in " : "Reusing the weights in ")
                                        + store.location(weights));
                    }
                    store.requireRoom(weights.plan());
                    GpuCap.claim(context, jobs.gpus(weights), 1);
                    journal.info("Starting job " + weights.jobName());
                    journal.confirmLease();
                    jobs.start(weights);
                    watched = true;
                }
                case Jobs.Running running -> {
                    if (!watched) {
                        journal.info("Adopting the running job " + weights.jobName());
                        watched = true;
                    }
                    output.follow();
                    if (running.progress() != null) {
                        context.report(running.progress());
                    }
                    context.pause(output.name());
                }
                case Jobs.Stuck stuck -> {
                    output.follow();
                    return stuck.why();
                }
                case Jobs.Ended ended -> {
                    // One that failed for good while no engine was looking would only fail again.
                    watched |= context.resumed() && ended.outcome() instanceof Outcome.Failed;
                    Outcome ifIncomplete = ended.outcome() instanceof Outcome.Unfinished unfinished
                            ? output.withLastOutput(unfinished)
                            : new Outcome.Retry(output.problem(
                                    "The job ended before the weights were complete.",
                                    "Retry to continue where it stopped."));
                    output.collectAndRemove();
                    if (watched && !store.complete(weights)) {
                        return ifIncomplete;
                    }
                    if (jobs.exists(weights.jobName())) {
                        context.pause(output.name());
                    }
                }
            }
        }
    }

    private static Outcome done(StageContext<Submission> context, String news) {
        context.journal()
                .update(tx -> new GpuTable(tx).release(context.subject().deploymentName()));
        context.journal().info(news);
        return Outcome.DONE;
    }
}
