package dev.paddock.app.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.Main;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.io.Json;
import dev.paddock.services.testing.Leftovers;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes, killed with SIGKILL. */
class CrashRecoveryTest extends ShellTest {
    private void killEngineAt(String logText) throws IOException {
        Path output = folder.resolve("engine.txt");
        Process engine = shell.spawn(FreezingEngine.class, output, ID, logText);
        try {
            TestWorkspace.eventually()
                    .untilAsserted(() -> assertThat(output).content().contains(FreezingEngine.FROZEN));
        } finally {
            engine.destroyForcibly().onExit().join();
        }
    }

    private List<String> log() {
        return shell.ok("logs", ID, "--json")
                .out()
                .lines()
                .map(line -> Json.read(line, JsonNode.class).path("text").asText())
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "Check started,              Check resumed",
        "Pinned,                     Already checked",
        "Fetching model.safetensors, Upload resumed",
        "The weights are ready,      Reusing the weights",
        "Template started,           Template resumed",
        "Loading the model,          Adopting the running server",
        "Request 2,                  Stress resumed",
        "Stress done,                is now deployed"
    })
    void theNextStartFinishesTheDeploymentWithOneJobAndOneServer(String killedAt, String recovery) throws IOException {
        shell.settings("local: {profile: manual}");
        shell.ok("submit", "acme/tiny", "--set", "generation_params.max_output_tokens=8");
        killEngineAt(killedAt);
        List<String> before = log();

        shell.ok("engine", "--until-idle");

        JsonNode shown = shell.ok("show", ID, "--json").json();
        assertThat(shown.path("history"))
                .map(entry -> entry.path("event").asText())
                .containsExactly("pending", "deployed");
        List<String> after = log();
        assertThat(after.subList(0, before.size())).isEqualTo(before);
        assertThat(after.subList(before.size(), after.size())).anyMatch(line -> line.contains(recovery));
        assertThat(after)
                .containsOnlyOnce("Starting job acme-tiny-v1-uploader", "Verified 3 files", "Loading the model");
        assertThat(shown.path("stress_rounds")
                        .valueStream()
                        .mapToInt(round -> round.path("requests").asInt())
                        .sum())
                .isEqualTo(after.stream()
                        .filter(line -> line.startsWith("Request "))
                        .count());
        assertThat(Leftovers.running(shell.workspace)).hasSize(1);
    }

    @Test
    void theNextStartFinishesATeardownThatWasKilledAtEveryStep() throws IOException {
        shell.ok("submit", "acme/tiny", "--wait");
        shell.ok("teardown", ID, "--yes");

        for (String step : List.of(
                "Removing server", "Confirmed that server", "Drop weights started", "Confirmed that the weights")) {
            killEngineAt(step);
            assertThat(shell.ok("show", ID, "--json").json().path("status").asText())
                    .isEqualTo("deployed");
        }
        shell.ok("teardown", ID, "--yes", "--wait");

        assertThat(shell.ok("show", ID, "--json").json().path("status").asText())
                .isEqualTo("torndown");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
        assertThat(Leftovers.files(shell.workspace)).isEmpty();
    }

    @ParameterizedTest(name = "forcibly: {0}")
    @ValueSource(booleans = {true, false})
    void aDownloadOutlivesItsCommandAndIsAdopted(boolean forcibly) throws IOException {
        shell.hub.secondHalf = new CountDownLatch(1);
        Path output = folder.resolve("submit.txt");
        Process command = shell.spawn(Main.class, output, "submit", "acme/tiny", "--wait");
        try {
            TestWorkspace.eventually()
                    .untilAsserted(() -> assertThat(output).content().contains("Fetching model.safetensors"));
        } finally {
            Runnable stop = forcibly ? command::destroyForcibly : command::destroy;
            stop.run();
            command.onExit().join();
        }
        assertThat(Leftovers.running(shell.workspace)).hasSize(1);
        assertThat(shell.ok("list").err()).contains("nothing is running it");

        var retry = CompletableFuture.supplyAsync(() -> shell.run("retry", ID, "--wait"));
        TestWorkspace.eventually().until(() -> log().contains("Adopting the running job acme-tiny-v1-uploader"));
        shell.hub.secondHalf.countDown();

        assertThat(retry.join().code()).isZero();
        assertThat(log()).containsOnlyOnce("Starting job acme-tiny-v1-uploader");
    }
}
