package dev.paddock.services.deployment;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.sizing.CacheEstimate;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.weights.Weights;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.targets.Servers;

/** Works out the server that will be started, and keeps its manifest for people to read. */
public record TemplateStage(Weights weights) implements Stage<Submission> {
    @Override
    public Outcome run(StageContext<Submission> context) {
        keepManifest(context);
        return Outcome.DONE;
    }

    void keepManifest(StageContext<Submission> context) {
        Servers servers = context.target().servers();
        Servers.Definition server = definition(context);
        String manifest = servers.manifest(server);
        CacheEstimate cache = servers.size(server).map(Sizing::cache).orElse(null);
        context.journal()
                .update(tx ->
                        new DeploymentTable(tx).setManifest(context.subject().deploymentName(), manifest, cache));
    }

    Servers.Definition definition(StageContext<Submission> context) {
        Submission submission = context.subject();
        return new Servers.Definition(
                context.subject().deploymentName().value(),
                requireNonNull(submission.runtime()),
                weights,
                submission.spec(),
                submission.capacity(),
                submission.replicas(),
                context.journal()
                        .read(tx -> new DeploymentTable(tx).footprint(submission.deploymentName()))
                        .orElse(null));
    }
}
