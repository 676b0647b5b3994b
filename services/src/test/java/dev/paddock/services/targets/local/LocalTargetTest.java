package dev.paddock.services.targets.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.source.ModelInspector;
import dev.paddock.services.source.Sources;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Workloads;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.services.testing.TinyModel;
import dev.paddock.services.workspace.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LocalTargetTest {
    @TempDir
    Path folder;

    private LocalTarget target() {
        return new LocalTarget(
                TargetId.LOCAL,
                folder.resolve("local-test"),
                Settings.read(Map.of(), "defaults").local(),
                Map.of("PATH", folder + ":/usr/bin:/bin", "HF_TOKEN", "private"));
    }

    private String choose(Map<String, ?> config, Map<String, ?> spec) {
        Path model = TinyModel.write(folder.resolve("model"), config);
        return target().chooseRuntime(
                        SpecReader.read(Documents.overlay(Map.of("model_repo", model.toString()), spec), (_, _) -> {}),
                        new ModelInspector(new Sources(null).open(model.toString(), null)).describe(null, false));
    }

    private void install(String program, String script) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve(program), "#!/bin/sh\n" + script),
                PosixFilePermissions.fromString("rwx------"));
    }

    private static Servers.Definition server(String runtime) {
        var plan = new WeightsPlan("acme/chat", "abc", "none", List.of(new SourceFile("it's $(here).gguf", 1, null)));
        return new Servers.Definition("chat-v1", runtime, new Weights("w", plan, "job"), Spec.BLANK);
    }

    private List<String> outputOf(String runtime) {
        Servers servers = target().servers();
        servers.start(server(runtime));
        TestWorkspace.eventually().until(() -> servers.observe("chat-v1") instanceof Servers.Stopped);
        return servers.output("chat-v1", "").lines().stream()
                .map(Workloads.Line::text)
                .toList();
    }

    static Stream<Arguments> unsupported() {
        return Stream.of(
                Arguments.of(Map.of("architectures", List.of("Qwen3ForCausalLM")), "architecture Qwen3ForCausalLM"),
                Arguments.of(Map.of("rope_scaling", Map.of("rope_type", "llama3")), "RoPE scaling (llama3)"),
                Arguments.of(Map.of("rope_parameters", Map.of("rope_type", "yarn")), "RoPE scaling (yarn)"),
                Arguments.of(Map.of("sliding_window", 512), "sliding window"),
                Arguments.of(Map.of("attention_bias", true), "attention_bias"),
                Arguments.of(Map.of("head_dim", 128), "head_dim"),
                Arguments.of(Map.of("intermediate_size", 100), "multiples of 32"),
                Arguments.of(Map.of("quantization_config", Map.of("bits", 4)), "already quantized"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("unsupported")
    void refusesWhatTheEmbeddedRuntimeWouldGetWrong(Map<String, ?> config, String cause) {
        assertThatThrownBy(() -> choose(config, Map.of("runtime", "embedded")))
                .hasMessageContainingAll(cause, "llama-server");
    }

    @Test
    void usesVllmWhenItIsInstalledExceptForQ4() throws IOException {
        install("vllm", "");

        assertThat(choose(Map.of(), Map.of())).isEqualTo("vllm");
        assertThat(choose(Map.of(), Map.of("quantization", "q4"))).isEqualTo("embedded");
        assertThatThrownBy(() -> choose(Map.of(), Map.of("runtime", "llama-server")))
                .hasMessageContaining("safetensors format");
    }

    @Test
    void whatVllmWouldRefuseIsRefusedFirstAndNotPutOnTheCpu() throws IOException {
        install("vllm", "");
        Map<String, ?> code = Map.of("AutoConfig", "custom.Config");

        assertThatThrownBy(() -> choose(Map.of(), Map.of("generation_params", Map.of("temperature", 2.5))))
                .hasMessageContaining("at most 2, not 2.5");
        assertThatThrownBy(() -> choose(Map.of("model_type", "novel", "auto_map", code), Map.of()))
                .hasMessageContainingAll("\"novel\" needs remote code", "runtime: vllm");
        assertThat(choose(Map.of("model_type", "novel", "auto_map", code), Map.of("runtime", "vllm")))
                .isEqualTo("vllm");
        assertThat(choose(Map.of("model_type", "phi3", "auto_map", code), Map.of()))
                .isEqualTo("vllm");
    }

    @Test
    void vllmNeedsATokenizerThatIsData() throws IOException {
        install("vllm", "");
        Path model = TinyModel.write(folder.resolve("model"));
        Supplier<String> choice = () -> target().chooseRuntime(
                        Spec.BLANK,
                        new ModelInspector(new Sources(null).open(model.toString(), null)).describe(null, false));
        Files.delete(model.resolve("tokenizer.json"));
        assertThatThrownBy(choice::get).hasMessageContaining("has no tokenizer");

        Files.writeString(model.resolve("tokenizer.model"), "");
        assertThat(choice.get()).isEqualTo("vllm");

        Files.writeString(
                model.resolve("tokenizer_config.json"),
                "{\"auto_map\": {\"AutoTokenizer\": [\"custom.Tokenizer\", null]}}");
        assertThatThrownBy(choice::get).hasMessageContaining("The tokenizer needs remote code");
    }

    @Test
    void saysHowToProvideARuntimeThatIsMissing() {
        var target = new LocalTarget(
                TargetId.LOCAL, folder, Settings.read(Map.of(), "defaults").local(), Map.of());

        assertThatThrownBy(() -> target.servers().manifest(server("vllm")))
                .hasMessageContainingAll("not installed", "local.vllm");
    }

    @Test
    void vllmGetsItsContextAndNoTelemetryOrToken() throws IOException {
        install("vllm", "echo \"$@\"; echo \"$VLLM_NO_USAGE_STATS ${HF_TOKEN:-none}\"");

        assertThat(outputOf("vllm"))
                .satisfiesExactly(
                        arguments -> assertThat(arguments)
                                .startsWith("serve ")
                                .contains("--host 127.0.0.1", "--max-model-len 1088", "--served-model-name chat-v1"),
                        environment -> assertThat(environment).isEqualTo("1 none"));
    }

    @Test
    void llamaServerGetsASlotPerCandidateAndFileNamesAsText() throws IOException {
        install("llama-server", "printf '%s\\n' \"$@\"");

        assertThat(outputOf("llama-server"))
                .containsSequence("--parallel", "8", "--ctx-size", "8712")
                .anyMatch(word -> word.endsWith("/it's $(here).gguf"));
    }

    @Test
    void anotherComputersServerIsNeitherJudgedNorRemoved() throws IOException {
        Path theirs = Files.createDirectories(folder.resolve("local-test/servers/chat-v1"));
        Json.writeFile(theirs.resolve("process.json"), new ProcessId("another-computer", 1, "some time"));

        assertThatThrownBy(() -> target().servers().remove("chat-v1")).hasMessageContaining("another-computer");
        assertThat(theirs).exists();
    }

    @Test
    void outputIsReadInWholeLinesWithNoGapOrRepeat() throws IOException {
        Path file = Files.writeString(folder.resolve("output"), "\u001b[32mone\u001b[0m\r\n10%\r50%\r100%\nunfin");

        var first = OutputFile.read(file, "p", "", false);
        Files.writeString(file, "ished\nlast", StandardOpenOption.APPEND);
        var second = OutputFile.read(file, "p", first.cursor(), true);

        assertThat(first.lines()).map(Workloads.Line::text).containsExactly("one", "100%");
        assertThat(second.lines()).map(Workloads.Line::text).containsExactly("unfinished", "last");
        assertThat(OutputFile.read(file, "p", second.cursor(), true))
                .isEqualTo(new Workloads.Output(List.of(), second.cursor()));
        assertThat(OutputFile.read(file, "successor", second.cursor(), true).lines())
                .map(Workloads.Line::text)
                .hasSize(4);
    }
}
