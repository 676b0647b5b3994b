package dev.paddock.services.deployment;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Servers;
import java.time.Duration;
import java.time.Instant;

/** Brings a server to its run's number of replicas, and waits until exactly that many are ready. */
public record ScaleStage(Weights weights) implements Stage<Submission> {
    public record Parameters(int replicas) {}

    @Override
    public Outcome run(StageContext<Submission> context) {
        var cluster = (Cluster) context.target();
        Journal journal = context.journal();

        int wanted = context.parameters(Parameters.class).replicas();
        WorkloadLog output = ServerLogs.of(context);
        Duration timeout = cluster.servers().startTimeout(weights);
        Instant deadline = journal.now().plus(timeout);
        journal.confirmLease();
        cluster.scale(output.name(), wanted);
        journal.info("Asked for " + Units.count(wanted, "replica"));
        while (true) {
            Servers.State state = cluster.servers().lastSeen(output.name());
            output.follow();
            if (!(state instanceof Servers.Running running)) {
                return new Outcome.Blocked(
                        output.problem("No replica of the server is ready.", "Reactivate it to start a new server."));
            }
            if (running.ready() == wanted && running.replicas() == wanted) {
                break;
            }
            if (running.trouble() != null) {
                // The ready replicas serve on, so nothing here fails the submission.
                return running.trouble() instanceof Outcome.Waiting waiting
                        ? waiting
                        : new Outcome.Blocked(new Problem(
                                running.trouble().problem().cause(),
                                "The ready replicas keep serving. Make room or mend that, or scale back to "
                                        + running.ready() + "."));
            }
            if (journal.now().isAfter(deadline)) {
                return new Outcome.Blocked(output.problem(
                        running.ready() + " of " + wanted + " replicas are ready after " + Units.duration(timeout)
                                + ".",
                        "Read their output, or scale back."));
            }
            context.report(new Progress(Math.min(running.ready(), wanted), wanted, Progress.Unit.ITEMS));
            context.pause(output.name());
        }

        // GPUs that a smaller server gives up count as held until its pods are gone, which is now.
        journal.update(tx -> new GpuTable(tx)
                .set(
                        context.subject().deploymentName(),
                        new GpuTable(tx).perReplica(context.subject().deploymentName()) * wanted));
        return Outcome.DONE;
    }
}
