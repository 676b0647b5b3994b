package dev.paddock.app.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.Shell;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.services.inference.EvaluatorServer;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.Leftovers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real vLLM on the local target. It runs beside the cluster only because that has no way out to the network. */
@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
@Tag(ClusterTest.SLOW)
class LocalVllmIT extends ShellTest {
    private final Path vllm = ClusterTest.TOOLS.resolve("vllm/serve/vllm");
    private final Path models = ClusterTest.TOOLS.resolve("vllm-models");

    @Test
    void aServerWithAKeyAnswersChatIsMeasuredFairlyAndIsReplacedWhenItsEngineFreezes() throws Exception {
        shell.environment.put("VLLM_API_KEY", "the-servers-own-key");
        Shell.Output deployed = submit(models.resolve("chat"), "");
        assertThat(deployed.code()).as(deployed.err()).isZero();
        String id = onlyId();
        String endpoint = shell.ok("show", id, "--json").json().path("endpoint").asText();
        String name = id.replace('_', '-');

        assertThat(models.resolve("chat/chat_template.jinja")).exists();
        assertThat(ClusterTest.askChat(endpoint, name, "the-servers-own-key").statusCode())
                .isEqualTo(200);
        assertThat(ClusterTest.askChat(endpoint, name, "a-guess").statusCode()).isEqualTo(401);

        Shell.Output round = shell.ok("stress", id, "--requests", "5", "--prompt-tokens", "900", "--json");
        assertThat(round.json().at("/server/prefix_hit_rate").asDouble())
                .as(round.out())
                .isGreaterThan(0.7);
        assertThat(round.out() + round.err()).doesNotContain("flatters");
        assertThat(shell.ok("logs", id).out())
                .contains("POST /v1/completions")
                .doesNotContain("GET /health", "GET /metrics", "the-servers-own-key");

        long core = Long.parseLong(shell.ok("logs", id).out().replaceFirst("(?s).*?EngineCore\\S* pid=(\\d+).*", "$1"));
        assertThat(ProcessHandle.current().descendants().map(ProcessHandle::pid).toList())
                .contains(core);
        assertThat(new ProcessBuilder("kill", "-STOP", String.valueOf(core))
                        .start()
                        .waitFor())
                .isZero();
        ClusterTest.slowly().until(() -> shell.ok("list").out().contains("not answering"));

        shell.ok("reactivate", id, "--wait");
        assertThat(ProcessHandle.of(core)).isEmpty();
        shell.ok("chat", id, "Hello");
        shell.ok("teardown", id, "--yes", "--wait");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
    }

    @Test
    void aKeyThatPaddockDoesNotHaveFailsAtTheFirstRefusal() throws IOException {
        assertFailsOnce(submit(models.resolve("chat"), "VLLM_API_KEY=unknown"), "VLLM_API_KEY");
    }

    @Test
    void fiveTemperaturesRunOnOneServerWhichGoesWithItsLastVersion() throws IOException {
        shell.settings("local: {vllm: '%s', profile: manual}".formatted(vllm));
        JsonNode base = shell.ok(
                        "submit",
                        models.resolve("chat").toString(),
                        "--wait",
                        "--json",
                        "--set",
                        "runtime=vllm",
                        "--set",
                        "formatter=chat_template",
                        "--set",
                        "max_output_tokens=4",
                        "--set",
                        "server_args=--max-num-seqs 16",
                        "--set",
                        "max_model_len=1280")
                .json();
        String first = base.path("submission_id").asText();
        assertThat(shell.ok("manifest", first).out()).contains("--max-model-len 1280", "--max-num-seqs 16");
        long perToken = shell.ok("size", models.resolve("chat").toString(), "--json")
                .json()
                .path("kv_bytes_per_token")
                .asLong();
        // The wrapper gives it 1 GiB, and vLLM counts whole blocks, of which that context is a multiple.
        assertThat(base.at("/kv_cache/tokens").asLong() * perToken).isEqualTo(1L << 30);

        // At a low temperature this tiny model's reply is empty, which fails a stress check.
        List<String> ids = shell.ok("sweep", first, "--vary", "temperature=1.1,1.2,1.3,1.4,1.5", "--wait", "--json")
                .json()
                .findValuesAsText("submission_id");

        Instant turn = null;
        for (String id : ids) {
            List<JsonNode> log = shell.ok("logs", id, "--json")
                    .out()
                    .lines()
                    .map(line -> Json.read(line, JsonNode.class))
                    .toList();
            Function<String, Instant> at = text -> Instant.parse(log.stream()
                    .filter(line -> line.path("text").asText().startsWith(text))
                    .findFirst()
                    .orElseThrow()
                    .path("time")
                    .asText());
            Duration waited =
                    Duration.between(turn == null ? at.apply("Check started") : turn, at.apply("Stress started"));
            System.out.println(id + " began its stress check " + waited.toMillis() + " ms after its turn came");
            assertThat(log.toString()).doesNotContain("Starting server", "Starting job");
            assertThat(at.apply("Check started")).isAfterOrEqualTo(Objects.requireNonNullElse(turn, Instant.EPOCH));
            turn = at.apply("Stress done");
        }
        assertThat(ids).hasSize(5);
        assertThat(shell.ok("deployments", "--json").json())
                .singleElement()
                .satisfies(server -> assertThat(server.path("submissions")).hasSize(6));

        shell.ok("teardown", first, ids.getFirst(), "--yes", "--wait");
        ids.stream()
                .skip(1)
                .forEach(id -> assertThat(shell.ok("chat", id, "Hello", "--json")
                                .json()
                                .path("prompt")
                                .asText())
                        .endsWith("Hello<|im_end|>\n<|im_start|>assistant\n"));
        shell.ok("sweeps", "keep", "1", ids.getLast(), "--yes", "--wait");
        shell.ok("chat", ids.getLast(), "Hello", "--set", "temperature=1.6");
        shell.ok("teardown", ids.getLast(), "--yes", "--wait");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
        assertThat(Leftovers.files(shell.workspace)).isEmpty();
    }

    @Test
    void memoryThatIsTakenIsNamed() throws IOException {
        assertFailsOnce(
                submit(models.resolve("chat"), "VLLM_CPU_KVCACHE_SPACE=", "--gpu-memory-utilization", "0.999"),
                "Too much of the memory that vLLM claims is in use");
    }

    @ParameterizedTest
    @CsvSource({"'\"llama\"', '\"alpaca9\"'", "LlamaForCausalLM, AlpacaNineForCausalLM"})
    void anUnknownModelIsNamed(String known, String unknown) throws IOException {
        Path model = Files.createDirectory(folder.resolve("unknown"));
        try (var files = Files.list(models.resolve("chat"))) {
            for (Path file : files.toList()) {
                Files.copy(file, model.resolve(file.getFileName()));
            }
        }
        Path config = model.resolve("config.json");
        Files.writeString(config, Files.readString(config).replace(known, unknown));

        assertFailsOnce(submit(model, ""), "The server does not know this architecture");
    }

    @Test
    void aRewardModelScoresTheEndOfATextThatIsTooLongForIt() throws Exception {
        Process server = new ProcessBuilder(
                        vllm.toString(),
                        "serve",
                        models.resolve("reward").toString(),
                        "--runner",
                        "pooling",
                        "--host",
                        "127.0.0.1",
                        "--port",
                        "18100")
                .redirectErrorStream(true)
                .redirectOutput(TestNamespace.STATE.resolve("reward.log").toFile())
                .start();
        try {
            Conversation chinese =
                    Conversation.plain().with(Conversation.plain().userName(), "今天的天气很好。".repeat(100));
            for (String protocol : List.of("classify", "pooling", "rerank")) {
                var reward = new EvaluatorServer(
                        Evaluator.read(
                                Role.REWARD,
                                Map.of("protocol", protocol, "url", "http://127.0.0.1:18100"),
                                (_, _) -> {}),
                        new Secrets(Map.of()));
                ClusterTest.slowly()
                        .ignoreExceptions()
                        .until(() -> reward.rewards(Conversation.plain(), List.of("Yes"))
                                        .size()
                                == 1);

                // Cut at the end, the two would be the same text.
                assertThat(reward.rewards(chinese, List.of("It is.", "No, it rains all day.")))
                        .as(protocol)
                        .hasSize(2)
                        .doesNotHaveDuplicates();
            }
        } finally {
            server.descendants().forEach(ProcessHandle::destroyForcibly);
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void vllmLoadsEveryModelTypeThatCheckBelievesItDoes() throws Exception {
        var builder = new ProcessBuilder(
                        ClusterTest.TOOLS.resolve("vllm/bin/python").toString(), "../.ci/models/model_types.py")
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("VLLM_TARGET_DEVICE", "cpu");
        List<String> loaded = builder.start().inputReader(UTF_8).lines().toList();

        assertThat(Files.readAllLines(
                        Path.of("../services/src/main/resources/dev/paddock/services/runtime/vllm-model-types.txt")))
                .filteredOn(line -> !line.startsWith("#"))
                .isNotEmpty()
                .isSubsetOf(loaded);
    }

    /** @param variables and {@code flags} are added by a wrapper, as a site's own installation might add them */
    private Shell.Output submit(Path model, String variables, String... flags) throws IOException {
        Path wrapper = Files.writeString(
                folder.resolve("vllm"),
                "#!/bin/sh\n%s exec '%s' \"$@\" %s\n".formatted(variables, vllm, String.join(" ", flags)));
        assertThat(wrapper.toFile().setExecutable(true)).isTrue();
        shell.settings("local: {vllm: '%s'}".formatted(wrapper));
        return shell.run(
                "submit",
                model.toString(),
                "--wait",
                "--set",
                "runtime=vllm",
                "--set",
                "quantization=none",
                "--set",
                "generation_params.best_of=8",
                "--set",
                "generation_params.max_output_tokens=4");
    }

    private String onlyId() {
        return shell.ok("list", "--json").json().findValue("submission_id").asText();
    }

    private void assertFailsOnce(Shell.Output result, String cause) {
        ClusterTest.assertEnds(result, 1, cause);
        assertThat(shell.ok("logs", onlyId()).out()).containsOnlyOnce("Starting server");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
    }
}
