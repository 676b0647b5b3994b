package dev.paddock.services.runtime;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.runtime.embedded.EmbeddedServer;
import dev.paddock.services.runtime.embedded.EmbeddedSupport;
import dev.paddock.services.source.ModelDescription;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The runtime that ships with Paddock and runs on the CPU. */
final class Embedded implements LocalRuntime {
    @Override
    public String name() {
        return "embedded";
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
    public RuntimeOffer offer(LocalPrograms programs) {
        return new RuntimeOffer(
                name(), ModelDescription.Format.SAFETENSORS, List.of(Spec.UNQUANTIZED, EmbeddedSupport.Q4), null);
    }

    @Override
    public Optional<Problem> absence(LocalPrograms programs) {
        return Optional.empty();
    }

    @Override
    public Set<String> servingKeys() {
        return Set.of("max_model_len");
    }

    @Override
    public Launch launch(ServerOptions server, LocalPrograms programs) {
        var options = new ArrayList<>(EmbeddedSupport.JVM_OPTIONS);
        // Weights are mapped from disk, except half-precision ones, which Jlama widens on the heap.
        options.add("-XX:MaxRAMPercentage=75");
        return Launch.java(
                options,
                EmbeddedServer.class,
                List.of(
                        server.folder(),
                        server.name(),
                        server.port(),
                        String.valueOf(server.capacity().contextTokens())),
                programs.environment());
    }
}
