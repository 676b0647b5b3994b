package dev.paddock.app.cli.submission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.Shell;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.testing.FakeHub;
import dev.paddock.services.testing.Leftovers;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.services.testing.TinyModel;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The whole pipeline on the local target: a real job, a real server and the generated model. */
class PipelineTest extends ShellTest {
    @Test
    void fromSubmitToTeardown() throws IOException {
        shell.hub.gatedToken = "a-private-token";
        shell.environment.put("HF_TOKEN", "a-private-token");

        JsonNode submitted = shell.ok("submit", "acme/tiny", "--wait", "--json").json();
        assertThat(Stream.of("submission_id", "status", "model_architecture", "model_size", "revision", "runtime")
                        .map(field -> submitted.path(field).asText()))
                .containsExactly(ID, "deployed", "LlamaForCausalLM", "90K", FakeHub.COMMIT, "embedded");
        assertThat(submitted.path("celo_rating").isNull()).isTrue();

        JsonNode chat = shell.ok("chat", ID, "@hello " + "é".repeat(300), "--memory", "m".repeat(2000), "--json")
                .json();
        assertThat(chat.path("candidates")).hasSize(8);
        assertThat(chat.path("prompt_tokens").asInt())
                .isEqualTo(chat.path("prompt").asText().getBytes(UTF_8).length)
                .isLessThanOrEqualTo(1024);
        assertThat(chat.path("truncated").asBoolean()).isTrue();

        assertThat(shell.ok("stress", ID, "--requests", "3", "--concurrency", "2", "--json")
                        .json()
                        .path("percentiles"))
                .hasSize(12);
        JsonNode shown = shell.ok("show", ID, "--json").json();
        assertThat(shown.at("/stages/5").toString()).contains("Profiler", "queued");
        assertThat(shown.path("stages").valueStream().limit(5))
                .allMatch(stage -> stage.path("status").asText().equals("done")
                        && stage.path("duration_s").isNumber());
        assertThat(shown.path("stress_rounds"))
                .map(round -> round.path("requests").asInt())
                .containsExactly(5, 3);
        assertThat(shell.ok("export", "stress", ID).out().lines()).hasSize(1 + 5 + 3);
        shell.ok("export", "stress", "--summary", "--out", "rounds.csv");
        assertThat(Files.readAllLines(folder.resolve("rounds.csv")).get(1))
                .startsWith(ID + ",1,5,0,")
                .endsWith(","
                        + BigDecimal.valueOf(shown.at("/stress_rounds/0/mean_s").asDouble())
                                .toPlainString());

        Shell.Output resubmitted = shell.ok("resubmit", ID, "--set", "generation_params.best_of=4", "--wait");
        assertThat(resubmitted.err())
                .contains("generation_params.best_of: 8 → 4", "Reusing the weights")
                .doesNotContain("Starting job");
        assertThat(Leftovers.running(shell.workspace)).hasSize(2);

        assertThat(shell.ok("teardown", ID, "acme-tiny_v2", "--yes", "--wait", "--json")
                        .json())
                .map(each -> each.path("status").asText())
                .containsExactly("torndown", "torndown");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
        assertThat(Leftovers.files(shell.workspace)).isEmpty();
        assertThat(shell.ok("logs", ID, "--grep", "CONFIRMED", "--follow").out())
                .contains("Confirmed that server acme-tiny-v1 is gone")
                .doesNotContain("Request");
        assertThat(Files.readString(shell.workspace.resolve("paddock.db"), StandardCharsets.ISO_8859_1))
                .contains("Confirmed")
                .doesNotContain("a-private-token");
    }

    @Test
    void aQuantizedFolderSurvivesTheLossOfItsServerAndIsNeverTouched() throws IOException {
        shell.ok("submit", "tiny", "--set", "quantization=q4", "--wait");
        Path prepared = Leftovers.files(shell.workspace).stream()
                .filter(file -> file.endsWith("model.safetensors"))
                .findFirst()
                .orElseThrow();
        assertThat(Files.size(prepared)).isLessThan(Files.size(shell.model.resolve("model.safetensors")) / 2);

        Leftovers.end(shell.workspace);
        assertThat(shell.ok("list").out()).contains("not answering");
        assertThat(shell.run("chat", "tiny_v1", "Hello").code()).isEqualTo(1);
        shell.ok("reactivate", "tiny_v1", "--wait");
        shell.ok("chat", "tiny_v1", "Hello");
        shell.ok("deactivate", "tiny_v1", "--wait");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
        assertThat(prepared).exists();

        shell.ok("teardown", "tiny_v1", "--yes", "--wait");
        assertThat(prepared).doesNotExist();
        assertThat(shell.model.toFile().list())
                .containsExactlyInAnyOrder("config.json", "tokenizer.json", "model.safetensors");
    }

    @Test
    void aServerThatCannotLoadTheModelFailsWithItsOutput() throws IOException {
        shell.settings("engine: {stage_attempts: 1}");
        TinyModel.write(shell.model, Map.of("num_hidden_layers", 3));

        Shell.Output result = shell.run("submit", "tiny", "--wait");

        assertThat(result.code()).isEqualTo(1);
        assertThat(result.err())
                .containsSubsequence(
                        "The server stopped before it was ready.", "Last output:", "model.layers.2", "Next:");
    }

    @Test
    void aKilledJobIsStartedAgainAndResumesItsDownload() throws IOException {
        shell.settings("engine: {retry_delay_s: 0.001}");
        shell.hub.secondHalf = new CountDownLatch(1);
        var submit = CompletableFuture.supplyAsync(() -> shell.run("submit", "acme/tiny", "--wait"));
        TestWorkspace.eventually()
                .ignoreExceptions()
                .until(() -> Leftovers.files(shell.workspace).stream()
                        .anyMatch(file -> file.endsWith("model.safetensors.part")
                                && file.toFile().length() > 0));

        Leftovers.running(shell.workspace).stream()
                .peek(ProcessHandle::destroyForcibly)
                .toList()
                .forEach(job -> TestWorkspace.eventually().until(() -> !job.isAlive()));
        shell.hub.secondHalf.countDown();

        assertThat(submit.join().err())
                .contains(
                        "The job ended before the weights were complete",
                        "Resuming model.safetensors at",
                        "is now deployed");
    }
}
