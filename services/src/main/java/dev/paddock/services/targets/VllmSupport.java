package dev.paddock.services.targets;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Resources;
import dev.paddock.services.source.ModelDescription;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What vLLM would refuse only after the upload, on any target. */
public final class VllmSupport {
    private static final double MAX_TEMPERATURE = 2;
    private static final Pattern VOCABULARY =
            Pattern.compile("tokenizer\\.json|tekken\\.json|vocab\\.(json|txt)|.*\\.(tiktoken|model(\\.v\\w+)?)");

    /** Those that vLLM 0.32 loads with no code from the repository, as .ci/model_types.py prints them. */
    private static final Set<String> MODEL_TYPES = Set.copyOf(
            Resources.text(VllmSupport.class, "vllm-model-types.txt").lines().toList());

    private VllmSupport() {}

    public static Optional<Problem> objection(Spec spec, ModelDescription model) {
        if (spec.generationParams().temperature() > MAX_TEMPERATURE) {
            return Optional.of(new Problem(
                    "vLLM takes a temperature of at most 2, not "
                            + Units.plain(spec.generationParams().temperature()) + ".",
                    "Resubmit with a lower generation_params.temperature."));
        }
        // Someone who names the runtime may have a newer vLLM, or one with a tokenizer of its own.
        return model.whyNoText().or(() -> spec.runtime() == null ? lack(model) : Optional.empty());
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
