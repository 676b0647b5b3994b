package dev.paddock.services.runtime;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Arguments;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Resources;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.source.ModelDescription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** vLLM, for safetensors. It is given few arguments, because it exits on one that it has dropped. */
final class Vllm implements LocalRuntime, ClusterRuntime {
    /** Keeps it from calling out, and its output from waiting in a buffer. */
    private static final Map<String, String> ENVIRONMENT =
            Map.of("VLLM_NO_USAGE_STATS", "1", "DO_NOT_TRACK", "1", "HF_HUB_OFFLINE", "1", "PYTHONUNBUFFERED", "1");

    private static final int MAX_STOPPING_WORDS = 4;
    private static final double MAX_TEMPERATURE = 2;
    private static final Pattern VOCABULARY =
            Pattern.compile("tokenizer\\.json|tekken\\.json|vocab\\.(json|txt)|.*\\.(tiktoken|model(\\.v\\w+)?)");
    /** Those that vLLM 0.32 loads with no code from the repository, as .ci/models/model_types.py prints them. */
    private static final Set<String> MODEL_TYPES = Set.copyOf(
            Resources.text(Vllm.class, "vllm-model-types.txt").lines().toList());

    @Override
    public String name() {
        return "vllm";
    }

    @Override
    public Optional<Problem> objection(GenerationParams params) {
        return params.temperature() <= MAX_TEMPERATURE
                ? Optional.empty()
                : Optional.of(new Problem(
                        "vLLM takes a temperature of at most 2, not " + Units.plain(params.temperature()) + ".",
                        "Resubmit with a lower generation_params.temperature."));
    }

    /** What it would refuse only after the upload. */
    @Override
    public Optional<Problem> objection(Spec spec, ModelDescription model) {
        // Someone who names the runtime may have a newer vLLM, or one with a tokenizer of its own.
        return objection(spec.generationParams())
                .or(model::whyNoText)
                .or(() -> spec.runtime() == null ? lack(model) : Optional.empty());
    }

    @Override
    public Optional<String> keyVariable() {
        return Optional.of(Secrets.VLLM_KEY);
    }

    @Override
    public int maxStoppingWords() {
        return MAX_STOPPING_WORDS;
    }

    @Override
    public Map<String, Object> repetitionPenalty(GenerationParams params) {
        return Map.of("repetition_penalty", params.repetitionPenalty());
    }

    @Override
    public boolean looksHealthyWhenHung() {
        return true;
    }

    @Override
    public RuntimeOffer offer(LocalPrograms programs) {
        return program(programs).offer(name(), ModelDescription.Format.SAFETENSORS);
    }

    @Override
    public Optional<Problem> absence(LocalPrograms programs) {
        return program(programs).absence();
    }

    @Override
    public Set<String> servingKeys() {
        return Set.of("gpus", "server_args", "max_model_len");
    }

    @Override
    public Launch launch(ServerOptions server, LocalPrograms programs) {
        var environment = new HashMap<>(programs.environment());
        environment.putAll(ENVIRONMENT);
        return new Launch(
                program(programs)
                        .command(arguments(
                                server,
                                Objects.requireNonNullElse(server.serving().gpus(), 1),
                                server.serving().serverArgs())),
                environment);
    }

    @Override
    public RuntimeOffer offer(ClusterSettings settings) {
        return RuntimeOffer.onCluster(
                name(), ModelDescription.Format.SAFETENSORS, Spec.GPU_QUANTIZATIONS, settings, image());
    }

    @Override
    public TargetField image() {
        return TargetField.VLLM_IMAGE;
    }

    @Override
    public Invocation serve(ServerOptions server, int gpus, ClusterSettings settings) {
        return new Invocation(
                List.of("vllm"), arguments(server, gpus, chosenArguments(server.serving(), settings)), ENVIRONMENT);
    }

    @Override
    public Optional<Invocation> trial(ClusterSettings settings) {
        String script = "import torch, vllm\n"
                + (settings.hasGpus() ? "assert torch.cuda.is_available(), '" + NO_GPU + "'\n" : "")
                + "print('vLLM', vllm.__version__, 'loads, with', torch.cuda.device_count(), 'GPUs in sight.')";
        return Optional.of(new Invocation(List.of("python3", "-c"), List.of(script), Map.of()));
    }

    /** It takes 2.5 GB for itself, and its key-value cache is in the same memory. */
    @Override
    public long ownMegabytes() {
        return 8000;
    }

    @Override
    public List<String> chosenArguments(Serving serving, ClusterSettings settings) {
        return Arguments.override(
                Stream.concat(
                                VllmBuckets.arguments(settings).stream(),
                                settings.arguments(TargetField.SERVER_ARGS).stream())
                        .toList(),
                serving.serverArgs());
    }

    private static InstalledProgram program(LocalPrograms programs) {
        return new InstalledProgram(programs.vllm(), "vllm", programs.environment());
    }

    private static List<String> arguments(ServerOptions server, int gpus, List<String> chosen) {
        var own = new ArrayList<>(List.of(
                "serve",
                server.folder(),
                "--served-model-name",
                server.name(),
                "--host",
                server.host(),
                "--port",
                server.port(),
                "--max-model-len",
                String.valueOf(server.capacity().contextTokens()),
                "--generation-config",
                "vllm"));
        if (gpus > 1) {
            own.addAll(List.of("--tensor-parallel-size", String.valueOf(gpus)));
        }
        return Arguments.override(own, chosen);
    }

    private static Optional<Problem> lack(ModelDescription model) {
        String anyway = " If your vLLM can serve it as it is, resubmit with runtime: vllm.";
        String type = model.config().path("model_type").asText("");
        String code = null;
        if (model.config().path("auto_map").has("AutoConfig") && !MODEL_TYPES.contains(type)) {
            code = "The model type " + Fields.quote(type);
        } else if (model.tokenizerConfig().hasNonNull("auto_map")
                && !model.has("tokenizer.json")
                && !model.has("tekken.json")) {
            code = "The tokenizer";
        }
        if (code != null) {
            return Optional.of(new Problem(
                    code + " needs remote code from the repository, which Paddock never runs.",
                    "Submit a copy that loads without trust_remote_code." + anyway));
        }
        return model.files().stream()
                        .anyMatch(file -> VOCABULARY.matcher(file.path()).matches())
                ? Optional.empty()
                : Optional.of(new Problem(
                        "The model has no tokenizer: there is no tokenizer.json, tokenizer.model, tekken.json or vocab.json.",
                        "Add the tokenizer's files beside the weights, and resubmit." + anyway));
    }
}
