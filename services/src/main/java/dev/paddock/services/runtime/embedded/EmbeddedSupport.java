package dev.paddock.services.runtime.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.source.ModelDescription;
import java.util.List;
import java.util.Optional;

/** Which models the embedded runtime computes correctly. Jlama loads more, and answers some of them silently wrong. */
public final class EmbeddedSupport {
    public static final String Q4 = "q4";

    /** What a JVM needs to run Jlama. */
    public static final List<String> JVM_OPTIONS = List.of(
            "--add-modules=jdk.incubator.vector",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-XX:+ExitOnOutOfMemoryError");

    private static final List<String> ARCHITECTURES =
            List.of("LlamaForCausalLM", "MistralForCausalLM", "Qwen2ForCausalLM", "GPT2LMHeadModel");
    /** Jlama's vector loops read whole blocks of this many values. */
    private static final int BLOCK = 32;

    private EmbeddedSupport() {}

    /** Why it cannot serve this model as asked, as the end of "The embedded runtime does not support …". */
    public static Optional<String> objection(Spec spec, ModelDescription model) {
        JsonNode config = model.config();
        if (!ARCHITECTURES.contains(model.architecture())) {
            return Optional.of(
                    "the architecture " + model.architecture() + ", only " + String.join(", ", ARCHITECTURES));
        }
        if (!model.has("tokenizer.json")) {
            return Optional.of("models without a tokenizer.json");
        }
        if (model.quantized()) {
            return Optional.of("weights that are already quantized");
        }
        return model.architecture().equals("GPT2LMHeadModel") ? gpt2(spec, config) : rotary(spec, config);
    }

    private static Optional<String> gpt2(Spec spec, JsonNode config) {
        int width = config.path("n_embd").asInt();
        if (spec.quantization().equals(Q4)) {
            return Optional.of("q4 for GPT-2");
        }
        if (!config.path("activation_function").asText("gelu_new").equals("gelu_new")
                || config.path("n_inner").asInt(4 * width) != 4 * width
                || config.path("scale_attn_by_inverse_layer_idx").asBoolean()
                || !config.path("tie_word_embeddings").asBoolean(true)) {
            return Optional.of("this variant of GPT-2");
        }
        return widths(width, 4 * width, config.path("n_head").asInt());
    }

    private static Optional<String> rotary(Spec spec, JsonNode config) {
        for (JsonNode rope : List.of(config.path("rope_scaling"), config.path("rope_parameters"))) {
            String type = rope.path("rope_type").asText(rope.path("type").asText("default"));
            if (!type.equals("default")) {
                return Optional.of("RoPE scaling (" + type + ")");
            }
        }
        if (config.path("attention_bias").asBoolean() || config.path("mlp_bias").asBoolean()) {
            return Optional.of("attention_bias or mlp_bias");
        }
        if (!config.path("hidden_act").asText("silu").equals("silu")) {
            return Optional.of("the activation " + config.path("hidden_act").asText());
        }
        int window = config.path("sliding_window").asInt(Integer.MAX_VALUE);
        if (config.path("use_sliding_window").asBoolean(true)
                && window < spec.generationParams().contextTokens()) {
            return Optional.of("a context longer than the model's sliding window of " + window + " tokens");
        }
        int width = config.path("hidden_size").asInt();
        int heads = config.path("num_attention_heads").asInt();
        if (config.hasNonNull("head_dim") && config.path("head_dim").asInt() * heads != width) {
            return Optional.of("a head_dim other than hidden_size / num_attention_heads");
        }
        return widths(width, config.path("intermediate_size").asInt(), heads);
    }

    private static Optional<String> widths(int width, int innerWidth, int heads) {
        return width > 0
                        && innerWidth > 0
                        && heads > 0
                        && width % BLOCK == 0
                        && innerWidth % BLOCK == 0
                        && width / heads % (BLOCK / 2) == 0
                ? Optional.empty()
                : Optional.of("layer widths that are not multiples of " + BLOCK
                        + ", or head widths that are not multiples of " + BLOCK / 2);
    }
}
