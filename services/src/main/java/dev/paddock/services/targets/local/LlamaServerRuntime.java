package dev.paddock.services.targets.local;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.targets.RuntimeOffer;
import dev.paddock.services.targets.ServerArguments;
import dev.paddock.services.targets.Servers;
import java.nio.file.Path;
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
        return program.offer("llama-server", ModelDescription.Format.GGUF);
    }

    @Override
    public Optional<Problem> objection(Spec spec, ModelDescription model) {
        return program.absence();
    }

    @Override
    public Launch launch(Servers.Definition server, Path files, String port) {
        return new Launch(
                program.command(ServerArguments.llamaServer(server, files.toString(), HOST, port)),
                program.environment());
    }
}
