package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.targets.RuntimeOffer;
import dev.paddock.services.targets.VllmSupport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The model servers that run on a cluster. */
enum ClusterRuntime {
    VLLM(TargetField.VLLM_IMAGE),
    LLAMA_SERVER(TargetField.LLAMA_IMAGE),
    MKML(TargetField.MKML_SERVER_IMAGE);

    private final TargetField image;

    ClusterRuntime(TargetField image) {
        this.image = image;
    }

    static ClusterRuntime named(String name) {
        return Stream.of(values())
                .filter(runtime -> runtime.word().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** @param gguf whether the model is known, or asked, to be GGUF */
    static ClusterRuntime of(Spec spec, boolean gguf) {
        if (spec.runtime() != null) {
            return named(spec.runtime());
        }
        return spec.onMkml() ? MKML : gguf ? LLAMA_SERVER : VLLM;
    }

    /** Those for which the target has images. */
    static List<ClusterRuntime> installedOn(ClusterSettings settings) {
        return Stream.of(values())
                .filter(runtime -> runtime.offer(settings).installed())
                .toList();
    }

    String word() {
        return Units.word(this).replace('_', '-');
    }

    TargetField image() {
        return image;
    }

    RuntimeOffer offer(ClusterSettings settings) {
        String absence = (this == MKML ? Stream.of(TargetField.MKML_CONVERTER_IMAGE, image) : Stream.of(image))
                .filter(field -> settings.optional(field).isEmpty())
                .findFirst()
                .map(field -> "set " + settings.describe(field))
                .orElse(null);
        return switch (this) {
            case VLLM ->
                new RuntimeOffer(
                        word(),
                        ModelDescription.Format.SAFETENSORS,
                        List.of(Spec.UNQUANTIZED, "fp8", "w4a16"),
                        absence);
            case LLAMA_SERVER ->
                new RuntimeOffer(word(), ModelDescription.Format.GGUF, List.of(Spec.UNQUANTIZED), absence);
            case MKML -> new RuntimeOffer(word(), ModelDescription.Format.SAFETENSORS, List.of(), absence);
        };
    }

    Optional<Problem> objection(Spec spec, ModelDescription model, ClusterSettings settings) {
        RuntimeOffer offer = offer(settings);
        if (offer.format() != model.format()
                || (this != MKML && !offer.quantizations().contains(spec.quantization()))) {
            return Optional.of(new Problem(
                    "The model is in " + Units.word(model.format()) + " format, which " + word()
                            + " cannot serve with quantization " + spec.quantization() + ".",
                    "Resubmit with another runtime or quantization; `paddock target list` shows what each takes."));
        }
        if (!offer.installed()) {
            return Optional.of(new Problem(
                    "This model needs " + word() + ", for which the target has no image.",
                    "First " + offer.absence() + ", then retry."));
        }
        if (this == MKML && !model.has(TokenCounters.FILE)) {
            return Optional.of(new Problem(
                    "The model has no " + TokenCounters.FILE + ", without which prompts cannot be fitted for MKML.",
                    "Add it to the repository, and resubmit."));
        }
        return switch (this) {
            case VLLM -> VllmSupport.objection(spec, model);
            case LLAMA_SERVER -> Optional.empty();
            case MKML -> model.whyNoText();
        };
    }
}
