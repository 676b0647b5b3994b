package dev.paddock.services.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.sizing.AttentionLayers;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Reads from {@code config.json} what a model's layers keep for each request. */
final class AttentionConfig {
    /** Those whose caches follow the plain rules. A type that is not listed may have rules of its own, so it is not guessed at. */
    private static final Set<String> KNOWN = Set.of(
            "llama",
            "mistral",
            "ministral",
            "ministral3",
            "mixtral",
            "qwen2",
            "qwen2_moe",
            "qwen2_vl_text",
            "qwen2_5_vl_text",
            "qwen3",
            "qwen3_moe",
            "qwen3_vl_text",
            "qwen3_vl_moe_text",
            "qwen3_next",
            "qwen3_5_text",
            "qwen3_5_moe_text",
            "gemma",
            "gemma2",
            "gemma3_text",
            "phi",
            "phi3",
            "granite",
            "granitemoe",
            "olmo",
            "olmo2",
            "olmo3",
            "olmoe",
            "cohere",
            "glm",
            "glm4",
            "glm4_moe",
            "gpt_neox",
            "gpt_oss",
            "smollm3",
            "starcoder2",
            "stablelm",
            "internlm2",
            "minimax_m2",
            "deepseek_v2",
            "deepseek_v3",
            "kimi_k2");

    /** Gemma 3's files leave out what equals the defaults of its class. */
    private static final Map<String, Integer> GEMMA3 = Map.of(
            "num_attention_heads",
            8,
            "num_key_value_heads",
            4,
            "head_dim",
            256,
            "num_hidden_layers",
            26,
            "sliding_window",
            4096,
            "sliding_window_pattern",
            6);

    private static final int LARGEST = 10_000_000;
    private static final int MAX_LAYERS = 10_000;
    private static final String FULL = "full_attention";
    private static final String SLIDING = "sliding_attention";
    private static final String LINEAR = "linear_attention";

    private final JsonNode config;
    private final JsonNode text;
    private final String type;

    private AttentionConfig(JsonNode config) {
        this.config = config;
        this.text = config.has("text_config") ? config.path("text_config") : config;
        this.type = text.path("model_type").asText("");
    }

    /** Empty for an architecture that is not known, or whose figures make no sense. */
    static Optional<AttentionLayers> read(JsonNode config) {
        return new AttentionConfig(config).attention();
    }

    /** The numbers in the table of embeddings and in the output layer. */
    static long embeddingParameters(JsonNode config) {
        var reader = new AttentionConfig(config);
        boolean tied = reader.text
                .path("tie_word_embeddings")
                .asBoolean(config.path("tie_word_embeddings").asBoolean(reader.type.startsWith("gemma")));
        return (tied ? 1L : 2L) * reader.number("vocab_size") * reader.number("hidden_size");
    }

    private Optional<AttentionLayers> attention() {
        int heads = number("num_attention_heads");
        if (!KNOWN.contains(type) || heads == 0) {
            return Optional.empty();
        }
        List<String> layers = layers();
        int full = Collections.frequency(layers, FULL);
        int sliding = Collections.frequency(layers, SLIDING);
        int linear = Collections.frequency(layers, LINEAR);
        boolean latent = number("kv_lora_rank") > 0;
        int width = latent
                ? number("kv_lora_rank") + number("qk_rope_head_dim")
                : 2 * numberOr("head_dim", number("hidden_size") / heads);
        long state = linear == 0 ? 0 : stateBytes();
        if (width == 0
                || full + sliding == 0
                || full + sliding + linear < layers.size()
                || (sliding > 0 && number("sliding_window") == 0)
                || (linear > 0 && state <= 0)) {
            return Optional.empty();
        }
        int splits = IntStream.of(
                        heads, number("linear_num_key_heads"), number("linear_num_value_heads"), quantizationBlocks())
                .reduce(
                        0,
                        (a, b) ->
                                BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).intValue());
        return Optional.of(new AttentionLayers(
                splits,
                latent ? 0 : numberOr("num_key_value_heads", heads),
                width,
                full,
                sliding,
                sliding == 0 ? 0 : number("sliding_window"),
                linear,
                state));
    }

    private List<String> layers() {
        if (text.path("layer_types").isArray()) {
            return text.path("layer_types").valueStream().map(JsonNode::asText).toList();
        }
        return number("num_hidden_layers") > MAX_LAYERS
                ? List.of()
                : IntStream.range(0, number("num_hidden_layers"))
                        .mapToObj(this::layer)
                        .toList();
    }

    /** As Transformers fills in a missing {@code layer_types}. */
    private String layer(int index) {
        IntPredicate endsPeriod = period -> (index + 1) % period == 0;
        return switch (type) {
            case "qwen3_next", "qwen3_5_text", "qwen3_5_moe_text" ->
                endsPeriod.test(numberOr("full_attention_interval", 4)) ? FULL : LINEAR;
            case "gemma2", "gpt_oss" -> endsPeriod.test(2) ? FULL : SLIDING;
            case "gemma3_text" -> endsPeriod.test(number("sliding_window_pattern")) ? FULL : SLIDING;
            case "olmo3" -> endsPeriod.test(4) ? FULL : SLIDING;
            default ->
                number("sliding_window") > 0
                                && text.path("use_sliding_window").asBoolean(!type.startsWith("qwen"))
                                && index >= number("max_window_layers")
                        ? SLIDING
                        : FULL;
        };
    }

    /** A gated delta layer keeps the last inputs of its convolution, and a matrix for each head. */
    private long stateBytes() {
        long keys = (long) number("linear_num_key_heads") * number("linear_key_head_dim");
        long values = (long) number("linear_num_value_heads") * number("linear_value_head_dim");
        int matrixBytes = text.path("mamba_ssm_dtype").asText("").equals("float32") ? 4 : 2;
        return (2 * keys + values) * (number("linear_conv_kernel_dim") - 1) * 2
                + values * number("linear_key_head_dim") * matrixBytes;
    }

    /** A layer that is quantized in blocks can be split only between them. Zero if there is no such limit. */
    private int quantizationBlocks() {
        int block = config.path("quantization_config")
                .path("weight_block_size")
                .path(0)
                .asInt();
        return block <= 0 ? 0 : numberOr("moe_intermediate_size", number("intermediate_size")) / block;
    }

    private int numberOr(String key, int fallback) {
        return number(key) > 0 ? number(key) : fallback;
    }

    /** Zero if it is absent, or no believable size. */
    private int number(String key) {
        long value = text.path(key).asLong();
        return value > 0 && value <= LARGEST
                ? (int) value
                : type.equals("gemma3_text") ? GEMMA3.getOrDefault(key, 0) : 0;
    }
}
