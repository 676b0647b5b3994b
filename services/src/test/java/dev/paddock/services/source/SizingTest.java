package dev.paddock.services.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.problem.Shortage;
import dev.paddock.model.sizing.AttentionLayers;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.sizing.GpuNode;
import dev.paddock.model.sizing.PagedCache;
import dev.paddock.model.sizing.Sizer;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.services.io.DocumentFiles;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a config.json to GPUs and tokens. */
class SizingTest {
    private static final double GIB = 1L << 30;
    private static final GpuNode H100 = new GpuNode(80, 8);
    private static final Map<String, String> CONFIGS = Map.of(
            "qwen3-8b",
                    "model_type: qwen3, num_hidden_layers: 36, num_attention_heads: 32, num_key_value_heads: 8, head_dim: 128, sliding_window: null",
            "qwen3-32b",
                    "model_type: qwen3, num_hidden_layers: 64, num_attention_heads: 64, num_key_value_heads: 8, head_dim: 128, hidden_size: 5120, vocab_size: 151936",
            "qwen3-235b-fp8",
                    "model_type: qwen3_moe, num_hidden_layers: 94, num_attention_heads: 64, num_key_value_heads: 4, head_dim: 128, moe_intermediate_size: 1536, quantization_config: {weight_block_size: [128, 128]}",
            "qwen3.6-35b",
                    "model_type: qwen3_5_moe, text_config: {model_type: qwen3_5_moe_text, num_hidden_layers: 40, full_attention_interval: 4, num_attention_heads: 16, num_key_value_heads: 2, head_dim: 256, linear_num_key_heads: 16, linear_key_head_dim: 128, linear_num_value_heads: 32, linear_value_head_dim: 128, linear_conv_kernel_dim: 4, mamba_ssm_dtype: float32}",
            "minimax-m2.7",
                    "model_type: minimax_m2, num_hidden_layers: 62, num_attention_heads: 48, num_key_value_heads: 8, head_dim: 128",
            "llama-3.1-8b",
                    "model_type: llama, num_hidden_layers: 32, num_attention_heads: 32, num_key_value_heads: 8, hidden_size: 4096",
            "deepseek-v2-lite",
                    "model_type: deepseek_v2, num_hidden_layers: 27, num_attention_heads: 16, num_key_value_heads: 16, kv_lora_rank: 512, qk_rope_head_dim: 64",
            "gemma-3-4b",
                    "model_type: gemma3, text_config: {model_type: gemma3_text, hidden_size: 2560, num_hidden_layers: 34, sliding_window: 1024}");

    private static JsonNode config(String nameOrFields) {
        return Json.MAPPER.valueToTree(
                DocumentFiles.yaml("{" + CONFIGS.getOrDefault(nameOrFields, nameOrFields) + "}", "config"));
    }

    private static AttentionLayers layers(String model) {
        return AttentionConfig.read(config(model)).orElseThrow();
    }

    private static Footprint footprint(String model, double gigabytes) {
        return new ModelDescription(
                        ModelDescription.Format.SAFETENSORS,
                        "M",
                        null,
                        config(model),
                        config(""),
                        null,
                        List.of(new SourceFile("model.safetensors", Math.round(gigabytes * 1e9), null)))
                .footprint();
    }

    private static Sizing size(Footprint model, Integer gpus, int context, String... arguments) {
        return new Sizer(model, H100, gpus, context, GenerationParams.DEFAULTS, List.of(arguments)).size();
    }

    /** What users' logs say, in vLLM's issues 10517, 15871 and 21348, LMCache's 3430, club-3090's 612 and 652, and spark-vllm-docker's 396. */
    @ParameterizedTest
    @CsvSource({
        "qwen3-8b, 1, 2, 6.37, 46368",
        "qwen3-235b-fp8, 4, 2, 8.11, 178880",
        "qwen3.6-35b, 1, 1, 5.98, 567978",
        "qwen3.6-35b, 1, 1, 6.01, 569878",
        "minimax-m2.7, 2, 2, 28.74, 240816",
        "minimax-m2.7, 2, 2, 22.5, 190272",
        "llama-3.1-8b, 1, 2, 3.81, 31232",
        "llama-3.1-8b, 1, 2, 2.89, 23648",
        "deepseek-v2-lite, 1, 2, 0.95, 32768"
    })
    void theCacheMatchesWhatVllmLogged(String model, int gpus, int bytesPerNumber, double gibibytes, long logged) {
        assertThat(new PagedCache(layers(model), gpus, bytesPerNumber, 4096)
                        .tokens(Math.round(gibibytes * GIB), 131_072))
                .isCloseTo(logged, withinPercentage(2));
    }

    @Test
    void aModelThatTheOldRuleGaveTwoGpusFitsOne() {
        Footprint model = footprint("qwen3-32b", 65.5);
        Sizing sizing = size(model, null, 1088);

        assertThat(sizing.gpus()).isEqualTo(1);
        assertThat(sizing.cache().bytesPerToken()).isEqualTo(262_144);
        assertThat(sizing.cache().replies()).isEqualTo("12 to 25");
        assertThat(size(Footprint.unknown(model.weightBytes()), null, 1088).gpus())
                .isEqualTo(2);
        assertThat(size(model, null, 131_072).gpus()).isEqualTo(2);
        assertThat(size(model.after("fp8"), null, 100_000).gpus()).isEqualTo(1);
        assertThat(size(model, null, 1088, "--kv-cache-dtype", "fp8").cache().bytesPerToken())
                .isEqualTo(131_072);
        assertThat(size(model, null, 1088, "--gpu-memory-utilization=0.7").gpus())
                .isEqualTo(2);
    }

    @Test
    void whatCannotFitIsRefusedUnlessAnArgumentMayChangeThat() {
        Footprint model = footprint("qwen3-32b", 65.5);

        assertThat(size(model, 1, 131_072).objection().cause()).contains("The context is too long", "131,072");
        assertThat(size(model, 3, 1088).objection().toString()).contains("cannot be split over 3", "1 or 2 or 4 or 8");
        assertThat(size(footprint("qwen3-32b", 700), null, 1088).objection().shortage())
                .isEqualTo(Shortage.GPU_MEMORY);
        assertThat(size(footprint("qwen3-32b", 100), 1, 1088, "--cpu-offload-gb", "40"))
                .matches(Sizing::fits)
                .extracting(Sizing::warning)
                .asString()
                .contains("--cpu-offload-gb");
    }

    @Test
    void latentAttentionIsNotDividedAmongGpusAndQuantizedBlocksAreNotCut() {
        assertThat(Stream.of(1, 8).map(gpus -> new PagedCache(layers("deepseek-v2-lite"), gpus, 2, 0).bytesPerToken()))
                .containsOnly(27L * 576 * 2);
        assertThat(IntStream.rangeClosed(1, 8).filter(layers("qwen3-235b-fp8")::splitsOver))
                .containsExactly(1, 2, 4);
    }

    @Test
    void slidingLayersHoldOnlyTheirWindowOfALongContext() {
        var cache = new PagedCache(layers("gemma-3-4b"), 1, 2, 2048);

        assertThat(layers("gemma-3-4b"))
                .extracting("fullLayers", "slidingLayers", "kvHeads")
                .containsExactly(5, 29, 4);
        assertThat(cache.tokens(10L << 30, 131_072)).isGreaterThan(5 * cache.tokens(10L << 30, 1088));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "model_type: deepseek_v4, num_hidden_layers: 4, num_attention_heads: 4, head_dim: 64",
                "model_type: gemma4, text_config: {model_type: gemma4_text, num_hidden_layers: 4, num_attention_heads: 4, head_dim: 64}",
                "model_type: llama, num_attention_heads: 4, head_dim: 64, layer_types: [full_attention, chunked_attention]",
                "model_type: llama, num_hidden_layers: 4, num_attention_heads: -4",
                "model_type: llama, num_attention_heads: 4, head_dim: 64"
            })
    void anArchitectureThatIsNotKnownIsNotGuessedAt(String fields) {
        assertThat(size(footprint(fields, 16), null, 1088))
                .matches(sizing -> sizing.fits() && sizing.cache() == null)
                .extracting(Sizing::describe)
                .asString()
                .contains("unknown");
    }

    @Property(seed = "3", tries = 300)
    void theChosenGpusAreTheFewestThatSurelyHoldAContext(
            @ForAll @IntRange(min = 1, max = 400) int gigabytes,
            @ForAll @IntRange(min = 1088, max = 200_000) int context) {
        Footprint model = footprint("qwen3-32b", gigabytes);
        Sizing sizing = size(model, null, context);

        assertThat(sizing.cache().tokensLow())
                .isBetween((long) context, sizing.cache().tokensHigh());
        assertThat(sizing.gpus() == 1
                        || size(model, sizing.gpus() / 2, context).cache().tokensLow() < context)
                .isTrue();
    }
}
