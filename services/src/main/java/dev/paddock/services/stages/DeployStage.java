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
        if (servers.observe(output.name()) instanceof Servers.Running) {
            journal.info("Adopting the running server " + output.name());
        } else {
            Servers.Definition definition = TemplateStage.definition(context);
            if (!context.target().weights().complete(definition.weights())) {
                return new Outcome.Failed(
                        new Problem("The prepared weights are missing or damaged.", "Resubmit to prepare them again."));
            }
            output.collectAndRemove();
            journal.info("Starting server " + output.name() + " with the " + definition.runtime() + " runtime");
            servers.start(definition);
        }
        return awaitReady(context, output);
    }

    private static Outcome awaitReady(StageContext context, WorkloadLog output) {
        Target target = context.target();
        Journal journal = context.journal();
        Instant deadline = journal.now().plus(target.startTimeout());
        Duration probeTimeout = Collections.min(
                List.of(target.startTimeout(), target.stressPlan().timeout()));
        while (target.servers().observe(output.name()) instanceof Servers.Running running) {
            Optional<String> notReady =
                    new ServedModel(running.endpoint(), context.submission()).readinessProblem(probeTimeout);
            output.collect();
            if (notReady.isEmpty()) {
                journal.update(tx -> {
                    tx.submissions().setEndpoint(context.submission().id(), running.endpoint());
                    journal.log(
                            tx, LogLine.Level.INFO, "The server gave its first completion at " + running.endpoint());
                });
                return Outcome.DONE;
            }
            if (journal.now().isAfter(deadline)) {
                return new Outcome.Failed(
                        output.problem(
                                "The server gave no completion within " + Units.duration(target.startTimeout()) + ". "
                                        + notReady.get(),
                                "Read its last output. If it was still loading, raise start_timeout_s in settings.yaml, restart Paddock and retry."));
            }
            context.pause();
        }
        return new Outcome.Retry(output.problem(
                "The server stopped before it was ready.", "Its last output should say why; mend that and retry."));
    }
}
