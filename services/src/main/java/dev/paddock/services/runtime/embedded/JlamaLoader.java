package dev.paddock.services.runtime.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.tjake.jlama.math.ActivationFunction;
import com.github.tjake.jlama.model.AbstractModel;
import com.github.tjake.jlama.model.DistributedContext;
import com.github.tjake.jlama.model.gpt2.GPT2Config;
import com.github.tjake.jlama.model.gpt2.GPT2Model;
import com.github.tjake.jlama.model.llama.LlamaConfig;
import com.github.tjake.jlama.model.llama.LlamaModel;
import com.github.tjake.jlama.model.qwen2.Qwen2Model;
import com.github.tjake.jlama.safetensors.DType;
import com.github.tjake.jlama.safetensors.SafeTensorSupport;
import com.github.tjake.jlama.safetensors.TensorInfo;
import com.github.tjake.jlama.safetensors.WeightLoader;
import com.github.tjake.jlama.tensor.AbstractTensor;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Builds a Jlama model from a folder. Jlama's own loader is passed by: it needs a tokenizer that it reads
 * unfaithfully, and misses {@code rope_theta} where Transformers 5 saves it.
 */
final class JlamaLoader {
    private JlamaLoader() {}

    static AbstractModel load(Path folder, JsonNode config, int contextTokens) {
        WeightLoader weights = SafeTensorSupport.loadWeights(folder.toFile());
        var generate = AbstractModel.InferenceType.FULL_GENERATION;
        int vocabulary = config.path("vocab_size").asInt();
        if (config.path("model_type").asText().equals("gpt2")) {
            var gpt2 = new GPT2Config(
                    contextTokens,
                    config.path("n_embd").asInt(),
                    config.path("n_head").asInt(),
                    config.path("n_layer").asInt(),
                    (float) config.path("layer_norm_epsilon").asDouble(1e-5),
                    vocabulary,
                    0,
                    0);
            return new GPT2Model(
                    generate,
                    gpt2,
                    weights.isWeightPresent("wte.weight") ? weights : new Prefixed(weights, "transformer."),
                    null,
                    DType.F32,
                    DType.F32,
                    Optional.of(DType.F32));
        }
        int heads = config.path("num_attention_heads").asInt();
        var llama = new LlamaConfig(
                // Jlama reads its table of rotations up to two places per head beyond the position.
                contextTokens + 2 * heads,
                config.path("hidden_size").asInt(),
                config.path("intermediate_size").asInt(),
                heads,
                config.path("num_key_value_heads").asInt(heads),
                config.path("num_hidden_layers").asInt(),
                (float) config.path("rms_norm_eps").asDouble(1e-6),
                vocabulary,
                0,
                0,
                ActivationFunction.Type.SILU,
                config.path("rope_parameters")
                        .path("rope_theta")
                        .asDouble(config.path("rope_theta").asDouble(10_000)),
                null);
        // Within its sliding window, Mistral is Llama.
        return config.path("model_type").asText().equals("qwen2")
                ? new Qwen2Model(generate, llama, weights, null, DType.F32, DType.F32, Optional.of(DType.F32))
                : new LlamaModel(generate, llama, weights, null, DType.F32, DType.F32, Optional.of(DType.F32));
    }

    /** Transformers saves GPT-2's tensors under a prefix that the original checkpoint, and Jlama, do not have. */
    @SuppressWarnings({"rawtypes", "try"}) // As Jlama's interface declares them.
    private record Prefixed(WeightLoader weights, String prefix) implements WeightLoader {
        @Override
        public Map<String, String> metadata() {
            return weights.metadata();
        }

        @Override
        public Map<String, TensorInfo> tensorInfoMap() {
            return weights.tensorInfoMap();
        }

        @Override
        public AbstractTensor load(String name, DistributedContext context, boolean sparseRows, boolean sparseColumns) {
            return weights.load(prefix + name, context, sparseRows, sparseColumns);
        }

        @Override
        public DType getModelDType() {
            return weights.getModelDType();
        }

        @Override
        public void close() throws Exception {
            weights.close();
        }
    }
}
