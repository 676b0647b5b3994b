package dev.paddock.services.targets.local;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.targets.RuntimeOffer;
import dev.paddock.services.targets.Servers;
import java.nio.file.Path;
import java.util.Optional;

/** A model server that can run on this computer. */
interface LocalRuntime {
    String HOST = "127.0.0.1";

    RuntimeOffer offer();

    /** Why it cannot serve a model whose format and quantization it takes, if it cannot. */
    Optional<Problem> objection(Spec spec, ModelDescription model);

    /** @param files the folder of prepared weights */
    Launch launch(Servers.Definition server, Path files, String port);
}
