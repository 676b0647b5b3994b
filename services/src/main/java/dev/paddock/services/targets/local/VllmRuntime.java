package dev.paddock.services.targets.local;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.targets.RuntimeOffer;
import dev.paddock.services.targets.ServerArguments;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.VllmSupport;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** vLLM, for safetensors on a computer with a GPU. */
final class VllmRuntime implements LocalRuntime {
    private final InstalledProgram program;

    VllmRuntime(String program, Map<String, String> environment) {
        this.program = new InstalledProgram(program, "vllm", environment);
    }

    @Override
    public RuntimeOffer offer() {
        return program.offer("vllm", ModelDescription.Format.SAFETENSORS);
    }

    @Override
    public Optional<Problem> objection(Spec spec, ModelDescription model) {
        return VllmSupport.objection(spec, model).or(program::absence);
    }

    @Override
    public Launch launch(Servers.Definition server, Path files, String port) {
        var environment = new HashMap<>(program.environment());
        environment.putAll(ServerArguments.VLLM_ENVIRONMENT);
        return new Launch(program.command(ServerArguments.vllm(server, files.toString(), HOST, port)), environment);
    }
}
