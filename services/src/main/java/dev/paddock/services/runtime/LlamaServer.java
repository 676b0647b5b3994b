package dev.paddock.services.runtime;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Arguments;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.source.ModelDescription;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** llama.cpp's server, for GGUF files. */
final class LlamaServer implements LocalRuntime, ClusterRuntime {
    @Override
    public String name() {
        return "llama-server";
    }

    @Override
    public Optional<String> keyVariable() {
        return Optional.of(Secrets.LLAMA_KEY);
    }

    @Override
    public Map<String, Object> repetitionPenalty(GenerationParams params) {
        // By default it looks at the last 64 tokens only, where the others look at all.
        return params.repetitionPenalty() == 1
                ? Map.of("repeat_penalty", 1.0)
                : Map.of("repeat_penalty", params.repetitionPenalty(), "repeat_last_n", params.contextTokens());
    }

    @Override
    public RuntimeOffer offer(LocalPrograms programs) {
        return program(programs).offer(name(), ModelDescription.Format.GGUF);
    }

    @Override
    public Optional<Problem> absence(LocalPrograms programs) {
        return program(programs).absence();
    }

    @Override
    public Set<String> servingKeys() {
        return Set.of("server_args", "max_model_len");
    }

    @Override
    public boolean hasFixedSlots() {
        return true;
    }

    @Override
    public Launch launch(ServerOptions server, LocalPrograms programs) {
        return new Launch(
                program(programs)
                        .command(Arguments.override(
                                arguments(server), server.serving().serverArgs())),
                programs.environment());
    }

    @Override
    public RuntimeOffer offer(ClusterSettings settings) {
        return RuntimeOffer.onCluster(
                name(), ModelDescription.Format.GGUF, List.of(Spec.UNQUANTIZED), settings, image());
    }

    @Override
    public TargetField image() {
        return TargetField.LLAMA_IMAGE;
    }

    @Override
    public Invocation serve(ServerOptions server, int gpus, ClusterSettings settings) {
        var arguments = new ArrayList<>(arguments(server));
        // Its cache of past prompts would otherwise grow to 8 GiB, whatever the pod's limit.
        arguments.addAll(List.of("--cache-ram", "0"));
        if (gpus > 0) {
            arguments.addAll(List.of("--n-gpu-layers", "999"));
        }
        return new Invocation(
                List.of(), Arguments.override(arguments, chosenArguments(server.serving(), settings)), Map.of());
    }

    @Override
    public List<String> chosenArguments(Serving serving, ClusterSettings settings) {
        return Arguments.override(settings.arguments(TargetField.LLAMA_ARGS), serving.serverArgs());
    }

    @Override
    public Optional<Invocation> trial(ClusterSettings settings) {
        return Optional.of(new Invocation(List.of(), List.of("--version"), Map.of()));
    }

    private static InstalledProgram program(LocalPrograms programs) {
        return new InstalledProgram(programs.llamaServer(), "llama_server", programs.environment());
    }

    private static List<String> arguments(ServerOptions server) {
        // It refuses more candidates than it has slots, and divides its context among the slots.
        int slots = server.capacity().candidates();
        return List.of(
                "--model",
                server.folder() + "/" + server.weights().files().getFirst().path(),
                "--alias",
                server.name(),
                "--host",
                server.host(),
                "--port",
                server.port(),
                "--metrics",
                "--parallel",
                String.valueOf(slots),
                "--ctx-size",
                String.valueOf(slots * (server.capacity().contextTokens() + 1L)));
    }
}
