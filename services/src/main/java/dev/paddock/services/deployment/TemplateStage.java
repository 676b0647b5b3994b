package dev.paddock.services.deployment;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.targets.Servers;

/** Works out the server that will be started, and keeps its manifest for people to read. */
public final class TemplateStage implements Stage {
    @Override
    public Outcome run(StageContext context) {
        keepManifest(context);
        return Outcome.DONE;
    }

    static void keepManifest(StageContext context) {
        String manifest = context.target().servers().manifest(definition(context));
        context.journal()
                .update(tx -> tx.submissions().setManifest(context.submission().id(), manifest));
    }

    static Servers.Definition definition(StageContext context) {
        Submission submission = context.submission();
        return new Servers.Definition(
                context.serverName(),
                requireNonNull(submission.runtime()),
                context.weights().orElseThrow(),
                submission.spec().generationParams(),
                submission.replicas());
    }
}
