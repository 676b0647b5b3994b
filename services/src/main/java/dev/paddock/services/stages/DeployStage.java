package dev.paddock.services.stages;

import dev.paddock.model.log.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.Outcome;
import dev.paddock.model.text.Units;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.store.Journal;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Adopts or starts the server, and waits until it has given a real completion. */
final class DeployStage implements Stage {
    @Override
    public Outcome run(StageContext context) {
        Servers servers = context.target().servers();
        Journal journal = context.journal();
        var output = new WorkloadLog(journal, servers, context.serverName());
        Servers.Definition definition = TemplateStage.definition(context);
        Servers.State found = servers.observe(output.name());
        if (!(found instanceof Servers.Absent || found instanceof Servers.Stopped)) {
            journal.info("Adopting the running server " + output.name());
            return awaitReady(context, output, servers.demand(definition).startTimeout());
        }
        if (!context.target().weights().complete(definition.weights())) {
            return new Outcome.Failed(
                    new Problem("The prepared weights are missing or damaged.", "Resubmit to prepare them again."));
        }
        output.collectAndRemove();
        Servers.Demand demand = servers.demand(definition);
        GpuCap.claim(context, demand.gpus(), definition.replicas());
        // The target's settings may have been mended since the template was made.
        TemplateStage.keepManifest(context);
        journal.info("Starting server " + output.name() + " with the " + definition.runtime() + " runtime");
        journal.confirmLease();
        servers.start(definition);
        return awaitReady(context, output, demand.startTimeout());
    }

    private static Outcome awaitReady(StageContext context, WorkloadLog output, Duration startTimeout) {
        Target target = context.target();
        Journal journal = context.journal();
        int replicas = context.submission().replicas();
        Instant deadline = journal.now().plus(startTimeout);
        Duration probeTimeout =
                Collections.min(List.of(startTimeout, context.stressPlan().timeout()));
        while (true) {
            Servers.State state = target.servers().observe(output.name());
            // Every replica counts, because the version that this one replaces is deactivated next.
            Optional<String> notReady = state instanceof Servers.Running running && running.ready() >= replicas
                    ? new ServedModel(running.address(), context.submission()).readinessProblem(probeTimeout)
                    : Optional.of(
                            replicas == 1
                                    ? "Its pod is not ready."
                                    : "Not all of its " + replicas + " replicas are ready.");
            output.collect();
            if (state instanceof Servers.Running running && notReady.isEmpty()) {
                String endpoint = running.address().published();
                journal.update(tx -> {
                    tx.submissions().setEndpoint(context.submission().id(), endpoint);
                    tx.submissions().setAnswered(context.submission().id());
                    journal.log(tx, LogLine.Level.INFO, "The server gave its first completion at " + endpoint);
                });
                return Outcome.DONE;
            }
            if (state instanceof Servers.Running running && running.trouble() != null) {
                return output.withLastOutput(running.trouble());
            }
            if (state instanceof Servers.Stuck stuck) {
                return stuck.why();
            }
            if (state instanceof Servers.Stopped(Outcome.Setback why) && why != null) {
                return output.withLastOutput(why);
            }
            if (state instanceof Servers.Stopped || state instanceof Servers.Absent) {
                return new Outcome.Retry(output.problem(
                        "The server stopped before it was ready.",
                        "Its last output should say why; mend that and retry."));
            }
            if (journal.now().isAfter(deadline)) {
                return new Outcome.Failed(output.problem(
                        "The server gave no completion within " + Units.duration(startTimeout) + ". "
                                + notReady.orElseThrow(),
                        "Read its last output. If it was still loading, raise " + target.setting("start_timeout_s")
                                + " and retry."));
            }
            context.pause();
        }
    }
}
