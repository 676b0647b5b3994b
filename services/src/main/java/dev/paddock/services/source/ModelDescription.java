package dev.paddock.services.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.prompt.ChatTemplate;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.weights.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What can be known of a model before its weights are fetched.
 *
 * @param contextTokens null where the model does not say
 * @param config the content of {@code config.json}; empty for GGUF
 * @param tokenizerConfig that of {@code tokenizer_config.json}; empty if there is none
 * @param chatTemplate null if it has none
 * @param files only those needed to serve it
 */
public record ModelDescription(
        Format format,
        String architecture,
        @Nullable Integer contextTokens,
        JsonNode config,
        JsonNode tokenizerConfig,
        @Nullable ChatTemplate chatTemplate,
        List<SourceFile> files) {
    public enum Format {
        SAFETENSORS,
        GGUF
    }

    /** For safetensors, whose architecture's name tells what the model is for. */
    public Optional<Problem> whyNoText() {
        return architecture.matches(".*(ForCausalLM|LMHeadModel|ForConditionalGeneration)")
                ? Optional.empty()
                : Optional.of(new Problem(
                        "The architecture " + architecture + " does not generate text.",
                        "Submit a causal language model."));
    }

    /** Some quantizers say so only in a file of their own. */
    public boolean quantized() {
        return Stream.of(config, config.path("text_config"))
                        .anyMatch(part -> !part.path("quantization_config").isEmpty())
                || Stream.of("hf_quant_config.json", "quantize_config.json", "quant_config.json")
                        .anyMatch(this::has);
    }

    /** What it takes of a GPU under vLLM, which halves 32-bit weights as it loads them. */
    public Footprint footprint() {
        long bytes = files.stream()
                .filter(file ->
                        file.path().endsWith(".safetensors") || file.path().endsWith(".gguf"))
                .mapToLong(SourceFile::size)
                .sum();
        if (format == Format.GGUF) {
            return Footprint.unknown(bytes);
        }
        boolean wide = !quantized()
                && config.path("dtype")
                        .asText(config.path("torch_dtype").asText())
                        .equals("float32");
        long loaded = wide ? bytes / 2 : bytes;
        return new Footprint(
                loaded,
                Math.min(loaded, 2 * AttentionConfig.embeddingParameters(config)),
                quantized(),
                AttentionConfig.read(config).orElse(null));
    }

    public boolean has(String path) {
        return files.stream().anyMatch(file -> file.path().equals(path));
    }
}
