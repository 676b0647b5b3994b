package dev.paddock.services.local;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.spec.Spec;
import dev.paddock.services.process.Launch;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.targets.RuntimeOffer;
import dev.paddock.services.targets.Servers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** vLLM, for safetensors on a computer with a GPU. */
final class VllmRuntime implements LocalRuntime {
    private static final Pattern GENERATES_TEXT =
            Pattern.compile(".*(ForCausalLM|LMHeadModel|ForConditionalGeneration)");

    private final InstalledProgram program;

    VllmRuntime(String program, Map<String, String> environment) {
        this.program = new InstalledProgram(program, "vllm", environment);
    }

    @Override
    public RuntimeOffer offer() {
        return new RuntimeOffer(
                "vllm", ModelDescription.Format.SAFETENSORS, List.of(Spec.UNQUANTIZED), program.installed());
    }

    @Override
    public Optional<Problem> objection(Spec spec, ModelDescription model) {
        return GENERATES_TEXT.matcher(model.architecture()).matches()
                ? program.absence()
                : Optional.of(new Problem(
                        "The architecture " + model.architecture() + " does not generate text.",
                        "Submit a causal language model."));
    }

    @Override
    public Launch launch(Servers.Definition server, Path files, String port) {
        var environment = new HashMap<>(program.environment());
        environment.putAll(Map.of(
                "VLLM_NO_USAGE_STATS", "1", "DO_NOT_TRACK", "1", "HF_HUB_OFFLINE", "1", "PYTHONUNBUFFERED", "1"));
        // Few flags, because vLLM exits on one that its version has dropped.
        return new Launch(
                List.of(
                        program.path(),
                        "serve",
                        files.toString(),
                        "--served-model-name",
                        server.name(),
                        "--host",
                        HOST,
                        "--port",
                        port,
                        "--max-model-len",
                        String.valueOf(server.params().contextTokens()),
                        "--generation-config",
                        "vllm"),
                environment);
    }
}
