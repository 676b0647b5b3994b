package dev.paddock.services.targets.local;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.targets.RuntimeOffer;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.local.embedded.EmbeddedServer;
import dev.paddock.services.targets.local.embedded.EmbeddedSupport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The runtime that ships with Paddock and runs on the CPU. */
record EmbeddedRuntime(Map<String, String> environment) implements LocalRuntime {
    @Override
    public RuntimeOffer offer() {
        return new RuntimeOffer(
                "embedded", ModelDescription.Format.SAFETENSORS, List.of(Spec.UNQUANTIZED, EmbeddedSupport.Q4), null);
    }

    @Override
    public Optional<Problem> objection(Spec spec, ModelDescription model) {
        return EmbeddedSupport.objection(spec, model)
                .map(
                        what -> new Problem(
                                "The embedded runtime does not support " + what + ".",
                                "For a text-generation model, install vllm and resubmit with that runtime, or submit a GGUF build for llama-server."));
    }

    @Override
    public Launch launch(Servers.Definition server, Path files, String port) {
        var options = new ArrayList<>(EmbeddedSupport.JVM_OPTIONS);
        // Weights are mapped from disk, except half-precision ones, which Jlama widens on the heap.
        options.add("-XX:MaxRAMPercentage=75");
        return Launch.java(
                options,
                EmbeddedServer.class,
                List.of(
                        files.toString(),
                        server.name(),
                        port,
                        String.valueOf(server.params().contextTokens())),
                environment);
    }
}
