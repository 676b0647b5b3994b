package dev.paddock.services.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.weights.SourceFile;
import dev.paddock.services.io.Json;
import dev.paddock.services.testing.TinyModel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelInspectorTest {
    @TempDir
    Path folder;

    private ModelInspector inspector() {
        return new ModelInspector(new FolderSource(folder));
    }

    private long parameters() {
        return inspector().parameters(inspector().describe(null, false));
    }

    private static byte[] gguf() {
        var bytes = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
        Function<String, ByteBuffer> text =
                value -> bytes.putLong(value.length()).put(value.getBytes(UTF_8));
        bytes.put("GGUF".getBytes(UTF_8)).putInt(3).putLong(1).putLong(3);
        text.apply("general.architecture").putInt(8);
        var _ = text.apply("qwen3");
        text.apply("scores").putInt(9).putInt(6).putLong(2).putFloat(1).putFloat(2);
        text.apply("qwen3.context_length").putInt(4).putInt(4096);
        text.apply("embedding").putInt(2).putLong(30).putLong(7).putInt(0).putLong(0);
        return bytes.array();
    }

    @Test
    void takesEveryShardThatTheIndexNamesAndMissesNone() throws IOException {
        Files.move(TinyModel.write(folder).resolve("model.safetensors"), folder.resolve("a.safetensors"));
        Json.writeFile(
                folder.resolve("model.safetensors.index.json"),
                Map.of("weight_map", Map.of("x", "a.safetensors", "y", "b.safetensors", "z", "a.safetensors")));
        assertThatThrownBy(this::parameters).hasMessageContaining("lacks b.safetensors");

        Files.copy(folder.resolve("a.safetensors"), folder.resolve("b.safetensors"));
        Files.copy(folder.resolve("a.safetensors"), folder.resolve("consolidated.safetensors"));

        assertThat(parameters()).isEqualTo(2 * TinyModel.PARAMETERS);
    }

    @Test
    void findsWeightsThatWereCutShortOrNeverPulled() throws IOException {
        Path weights = TinyModel.write(folder).resolve("model.safetensors");

        Files.write(weights, Arrays.copyOf(Files.readAllBytes(weights), 100_000));
        assertThatThrownBy(this::parameters).hasMessageContaining("shorter than its header says");

        Files.writeString(weights, "version https://git-lfs.github.com/spec/v1\n");
        assertThatThrownBy(this::parameters).hasMessageContaining("git lfs pull");
    }

    @Test
    void takesEveryPlainDataFileAndNamesTheRest() throws IOException {
        List<String> taken = List.of(
                "chat_template.jinja",
                "processor_config.json",
                "tekken.json",
                "hf_quant_config.json",
                "merges.txt",
                "tokenizer.model.v3");
        List<String> left = List.of(
                "README.md", "adapter_config.json", "modeling.py", "pytorch_model.bin.index.json", "training_args.bin");
        TinyModel.write(folder);
        for (String name : Stream.of(taken, left, List.of("._config.json"))
                .flatMap(List::stream)
                .toList()) {
            Files.writeString(folder.resolve(name), "{}");
        }

        ModelDescription model = inspector().describe(null, false);

        assertThat(model.files()).map(SourceFile::path).containsAll(taken).hasSize(taken.size() + 3);
        assertThat(inspector().leftOut(model)).isEqualTo(left);
    }

    @Test
    void quantizationIsFoundWhereverItIsStated() throws IOException {
        TinyModel.write(folder);
        assertThat(inspector().describe(null, false).quantized()).isFalse();

        TinyModel.write(folder, Map.of("text_config", Map.of("quantization_config", Map.of("bits", 4))));
        assertThat(inspector().describe(null, false).quantized()).isTrue();

        Files.writeString(TinyModel.write(folder).resolve("hf_quant_config.json"), "{}");
        assertThat(inspector().describe(null, false).quantized()).isTrue();
    }

    @Test
    void aChatTemplateReadsTheSameHoweverItWasSavedOrIsRefused() throws IOException {
        Path file = TinyModel.write(folder).resolve("chat_template.jinja");
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
            Files.writeString(file, "\uFEFFRéponds", charset);
            assertThat(inspector().describe(null, false).chatTemplate().source())
                    .isEqualTo("Réponds");
        }
        Files.writeString(file, "Réponds", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> inspector().describe(null, false)).hasMessageContaining("neither UTF-8 nor UTF-16");
    }

    @Test
    void anAdapterIsToldToBeMergedIntoItsBase() throws IOException {
        Files.writeString(folder.resolve("adapter_config.json"), "{\"base_model_name_or_path\": \"maker/base\"}");
        Files.writeString(folder.resolve("adapter_model.bin"), "");

        assertThatThrownBy(this::parameters).hasMessageContainingAll("a LoRA adapter of maker/base.", "Merge it");
    }

    @Test
    void refusesAnEmptyFolderAndPickles() throws IOException {
        assertThatThrownBy(this::parameters).hasMessageContaining("holds no model");

        Files.writeString(folder.resolve("pytorch_model.bin"), "");
        assertThatThrownBy(this::parameters).hasMessageContaining("only pickle weights");
    }

    @Test
    void readsAGgufInPartsAndAsksWhichWhenThereAreSeveral() throws IOException {
        Files.write(folder.resolve("q8-00001-of-00002.gguf"), gguf());
        Files.write(folder.resolve("q8-00002-of-00002.gguf"), gguf());
        assertThat(inspector().describe(null, false))
                .extracting(ModelDescription::architecture, ModelDescription::contextTokens)
                .containsExactly("qwen3", 4096);
        assertThat(parameters()).isEqualTo(2 * 30 * 7);

        Files.write(folder.resolve("q4.gguf"), gguf());

        assertThatThrownBy(this::parameters).hasMessageContaining("one of: q4.gguf, q8-00001-of-00002.gguf.");
        assertThat(inspector().describe("q4.gguf", false).files())
                .map(SourceFile::path)
                .containsExactly("q4.gguf");
    }

    @Property(seed = "1", tries = 1000)
    void aDamagedGgufHeaderIsReadOrRefusedButNeverCrashes(@ForAll @IntRange(max = 190) int position, @ForAll byte value)
            throws IOException {
        byte[] bytes = gguf();
        bytes[position] = value;

        try {
            assertThat(GgufHeader.read(new ByteArrayInputStream(bytes)).architecture())
                    .isNotNull();
        } catch (DamagedFileException refused) {
            assertThat(refused).hasMessageMatching("(it|its|a) .*");
        }
    }
}
