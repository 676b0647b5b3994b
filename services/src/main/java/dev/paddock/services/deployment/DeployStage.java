package dev.paddock.services.deployment;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.sizing.CacheSize;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.targets.ServerErrors;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Adopts or starts the server, and waits until it has given a real completion. */
public record DeployStage(Weights weights) implements Stage<Submission> {
    @Override
    public Outcome run(StageContext<Submission> context) {
        Servers servers = context.target().servers();
        Journal journal = context.journal();
        WorkloadLog output = ServerLogs.of(context);
        Servers.Definition definition = new TemplateStage(weights).definition(context);
        // A stage that is held comes here every few seconds, and while it queues for GPUs must cost the cluster
        // nothing.
        if (context.resumed() && context.target().gpuCap().isPresent() && !servers.seemsToExist(output.name())) {
            claimGpus(context, definition);
        }
        Servers.State found = context.resumed() ? servers.lastSeen(output.name()) : servers.observe(output.name());
        if (!(found instanceof Servers.Absent || found instanceof Servers.Stopped)) {
            journal.info(
                    context.subject().sharesWith().isEmpty()
                            ? "Adopting the running server " + output.name()
                            : "Joining the server " + output.name() + ", whose output is in the log of "
                                    + context.subject().serverLog());
            return awaitReady(context, output, servers.startTimeout(weights));
        }
        if (!context.target().weights().complete(definition.weights())) {
            return new Outcome.Failed(
                    new Problem("The prepared weights are missing or damaged.", "Resubmit to prepare them again."));
        }
        if (found instanceof Servers.Stopped || servers.seemsToExist(output.name())) {
            output.collectAndRemove();
        }
        claimGpus(context, definition);
        // The target's settings may have been mended since the template was made.
        new TemplateStage(weights).keepManifest(context);
        journal.info("Starting server " + output.name() + " with the " + definition.runtime() + " runtime");
        journal.confirmLease();
        servers.start(definition);
        return awaitReady(context, output, servers.startTimeout(weights));
    }

    private static Outcome awaitReady(StageContext<Submission> context, WorkloadLog output, Duration startTimeout) {
        Target target = context.target();
        Journal journal = context.journal();
        int replicas = context.subject().replicas();
        Instant deadline = journal.now().plus(startTimeout);
        Duration probeTimeout = Collections.min(List.of(
                startTimeout,
                context.target().stressPlan(context.subject().spec()).timeout()));
        while (true) {
            Servers.State state = target.servers().lastSeen(output.name());
            // Every replica counts, because the version that this one replaces is deactivated next.
            Optional<RequestFailedException> failure = Optional.empty();
            Optional<String> notReady = Optional.of(
                    replicas == 1 ? "Its pod is not ready." : "Not all of its " + replicas + " replicas are ready.");
            if (state instanceof Servers.Running running && running.ready() >= replicas) {
                if (running.address().settled()) {
                    failure = new ServedModel(running.address(), context.subject())
                            .probe()
                            .readiness(probeTimeout);
                    notReady = failure.map(RequestFailedException::reason);
                } else {
                    notReady = Optional.of("KServe has not published its outside address; check its ingress.");
                }
            }
            output.follow();
            if (failure.filter(RequestFailedException::keyRefused).isPresent()) {
                return new Outcome.Failed(output.problem(
                        "The server asks for an API key, and refused what Paddock has for it. "
                                + notReady.orElseThrow(),
                        context.subject().onCluster()
                                ? "Put the key in a Secret, name that as " + target.setting("api_key_secret")
                                        + ", and retry."
                                : "Give Paddock the key as VLLM_API_KEY or LLAMA_API_KEY, restart it and retry."));
            }
            if (state instanceof Servers.Running running && notReady.isEmpty()) {
                String endpoint = running.address().published();
                journal.update(tx -> {
                    new DeploymentTable(tx).setServing(context.subject().deploymentName(), endpoint);
                    journal.log(tx, LogLine.Level.INFO, "The server gave its first completion at " + endpoint);
                });
                recordCache(context, running);
                return Outcome.DONE;
            }
            if (state instanceof Servers.Running running && running.trouble() != null) {
                return output.withLastOutput(running.trouble());
            }
            if (state instanceof Servers.Stuck stuck) {
                return stuck.why();
            }
            if (state instanceof Servers.Stopped(Outcome.Unfinished why) && why != null) {
                return output.withLastOutput(why);
            }
            if (state instanceof Servers.Stopped || state instanceof Servers.Absent) {
                return stoppedEarly(output);
            }
            if (journal.now().isAfter(deadline)) {
                return new Outcome.Failed(output.problem(
                        "The server gave no completion within " + Units.duration(startTimeout) + ". "
                                + notReady.orElseThrow(),
                        "Read its last output. If it was still loading, raise " + target.setting("start_timeout_s")
                                + " and retry."));
            }
            context.pause(output.name());
        }
    }

    private static void claimGpus(StageContext<Submission> context, Servers.Definition server) {
        GpuCap.claim(
                context,
                context.target().servers().size(server).map(Sizing::gpus).orElse(0),
                server.replicas());
    }

    /** Only vLLM tells, and a server that does not is none the worse for it. */
    private static void recordCache(StageContext<Submission> context, Servers.Running server) {
        Submission submission = context.subject();
        if (!Spec.VLLM.equals(submission.runtime())) {
            return;
        }
        try {
            new ServedModel(server.address(), submission)
                    .probe().scrape(Set.of(CacheSize.METRIC)).stream()
                            .flatMap(sample -> CacheSize.reportedIn(sample.labels()).stream())
                            .findFirst()
                            .ifPresent(tokens -> context.journal()
                                    .update(tx -> new DeploymentTable(tx)
                                            .setCacheTokens(submission.deploymentName(), tokens)));
        } catch (RequestFailedException e) {
            context.journal().info("The size of its cache is not known. " + e.reason());
        }
    }

    private static Outcome stoppedEarly(WorkloadLog output) {
        String printed = String.join("\n", output.tail());
        return output.withLastOutput(ServerErrors.recognise(printed, null)
                .<Outcome.Unfinished>map(Outcome.Failed::new)
                .orElseGet(() -> new Outcome.Retry(new Problem(
                        "The server stopped before it was ready." + ServerErrors.firstError(printed),
                        "Its last output should say why; mend that and retry."))));
    }
}
