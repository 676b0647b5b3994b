package dev.paddock.services.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.fields.Documents;
import dev.paddock.services.io.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes a real, loadable Llama with seeded random weights and a byte-level tokenizer: about 400 kB. */
public final class TinyModel {
    public static final int CONTEXT = 2048;
    public static final long PARAMETERS = 90_496;
    private static final int WIDTH = 64;
    private static final int INNER = 128;
    private static final int LAYERS = 2;
    private static final int END = 256;

    private TinyModel() {}

    public static Path write(Path folder) {
        try {
            Files.createDirectories(folder);
            Json.writeFile(folder.resolve("config.json"), config());
            Json.writeFile(folder.resolve("tokenizer.json"), tokenizer());
            Files.write(folder.resolve("model.safetensors"), safetensors());
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same, with other values in its {@code config.json}. */
    public static Path write(Path folder, Map<String, ?> changes) {
        Json.writeFile(write(folder).resolve("config.json"), Documents.overlay(config(), changes));
        return folder;
    }

    private static Map<String, Object> config() {
        return Map.of(
                "architectures",
                List.of("LlamaForCausalLM"),
                "model_type",
                "llama",
                "hidden_size",
                WIDTH,
                "intermediate_size",
                INNER,
                "num_hidden_layers",
                LAYERS,
                "num_attention_heads",
                2,
                "num_key_value_heads",
                1,
                "max_position_embeddings",
                CONTEXT,
                "vocab_size",
                END + 1,
                "eos_token_id",
                END);
    }

    /** Token n is byte n, spelt as GPT-2 spells bytes. */
    private static Object tokenizer() {
        var vocabulary = new LinkedHashMap<String, Integer>();
        for (int b = 0, unprintable = 0; b < END; b++) {
            boolean printable = (b > 32 && b < 127) || (b > 160 && b != 173);
            vocabulary.put(Character.toString(printable ? b : 256 + unprintable++), b);
        }
        var byteLevel =
                Map.of("type", "ByteLevel", "add_prefix_space", false, "trim_offsets", false, "use_regex", false);
        var end = Map.of(
                "id",
                END,
                "content",
                "</s>",
                "special",
                true,
                "single_word",
                false,
                "lstrip",
                false,
                "rstrip",
                false,
                "normalized",
                false);
        return Map.of(
                "version",
                "1.0",
                "added_tokens",
                List.of(end),
                "pre_tokenizer",
                byteLevel,
                "decoder",
                byteLevel,
                "model",
                new TreeMap<>(Map.of("type", "BPE", "vocab", vocabulary, "merges", List.of())));
    }

    private static byte[] safetensors() {
        var shapes = new LinkedHashMap<String, List<Integer>>();
        shapes.put("model.embed_tokens", List.of(END + 1, WIDTH));
        shapes.put("model.norm", List.of(WIDTH));
        for (int layer = 0; layer < LAYERS; layer++) {
            String prefix = "model.layers." + layer + ".";
            Stream.of("input_layernorm", "post_attention_layernorm")
                    .forEach(name -> shapes.put(prefix + name, List.of(WIDTH)));
            Stream.of("q", "o")
                    .forEach(name -> shapes.put(prefix + "self_attn." + name + "_proj", List.of(WIDTH, WIDTH)));
            Stream.of("k", "v")
                    .forEach(name -> shapes.put(prefix + "self_attn." + name + "_proj", List.of(WIDTH / 2, WIDTH)));
            Stream.of("gate", "up")
                    .forEach(name -> shapes.put(prefix + "mlp." + name + "_proj", List.of(INNER, WIDTH)));
            shapes.put(prefix + "mlp.down_proj", List.of(WIDTH, INNER));
        }
        var random = new Random(1);
        var data = ByteBuffer.allocate((int) PARAMETERS * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        var header = new LinkedHashMap<String, Object>();
        shapes.forEach((name, shape) -> {
            int start = data.position();
            for (int left = shape.stream().reduce(1, Math::multiplyExact); left > 0; left--) {
                data.putFloat(shape.size() == 1 ? 1 : (float) random.nextGaussian(0, 0.2));
            }
            header.put(
                    name + ".weight",
                    Map.of("dtype", "F32", "shape", shape, "data_offsets", List.of(start, data.position())));
        });
        String text = Json.write(header);
        byte[] json = (text + " ".repeat(8 - text.length() % 8)).getBytes(UTF_8);
        return ByteBuffer.allocate(Long.BYTES + json.length + data.capacity())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(json.length)
                .put(json)
                .put(data.array())
                .array();
    }
}
