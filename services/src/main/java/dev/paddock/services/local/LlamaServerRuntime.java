package dev.paddock.services.local;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.spec.Spec;
import dev.paddock.services.process.Launch;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.targets.RuntimeOffer;
import dev.paddock.services.targets.Servers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** llama.cpp's server, for GGUF files. */
final class LlamaServerRuntime implements LocalRuntime {
    private final InstalledProgram program;

    LlamaServerRuntime(String program, Map<String, String> environment) {
        this.program = new InstalledProgram(program, "llama_server", environment);
    }

    @Override
    public RuntimeOffer offer() {
        return new RuntimeOffer(
                "llama-server", ModelDescription.Format.GGUF, List.of(Spec.UNQUANTIZED), program.installed());
    }

    @Override
    public Optional<Problem> objection(Spec spec, ModelDescription model) {
        return program.absence();
    }

    @Override
    public Launch launch(Servers.Definition server, Path files, String port) {
        // It refuses more candidates than it has slots, and divides its context among the slots.
        int slots = server.params().bestOf();
        return new Launch(
                List.of(
                        program.path(),
                        "--model",
                        files.resolve(server.weights().plan().files().getFirst().path())
                                .toString(),
                        "--alias",
                        server.name(),
                        "--host",
                        HOST,
                        "--port",
                        port,
                        "--parallel",
                        String.valueOf(slots),
                        "--ctx-size",
                        String.valueOf(slots * (server.params().contextTokens() + 1L))),
                program.environment());
    }
}
