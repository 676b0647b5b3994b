package dev.paddock.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.CommandLineApp;
import dev.paddock.app.testing.Shell;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.app.window.Display;
import dev.paddock.services.testing.FakeModelServer;
import dev.paddock.services.testing.TinyModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest extends ShellTest {
    @Test
    void withNoDisplayItSaysSoAndShowsTheCommands() {
        Shell.Output result = shell.run();

        assertThat(result.err()).contains("no display", "submit", "teardown");
        assertThat(shell.workspace).doesNotExist();
        assertThat(Display.obstacle(Map.of("DISPLAY", ":0"), "libabsent.so.0"))
                .get()
                .asString()
                .contains("apt-get install libgtk-3-0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "submit",
                "list",
                "show",
                "logs",
                "resubmit",
                "retry",
                "cancel",
                "deactivate",
                "reactivate",
                "protect",
                "unprotect",
                "teardown",
                "chat",
                "stress",
                "export stress",
                "target list",
                "engine"
            })
    void everyCommandHasHelp(String command) {
        assertThat(shell.ok((command + " --help").split(" ")).out())
                .startsWith("Usage: paddock " + command)
                .contains("--workspace");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            submit                                        | model_repo: is required
            submit ./nowhere                              | there is no model folder
            submit a/b --set quantization=fp8             | must be none or q4 on local
            submit a/b --set platform=mkml                | must be vllm on local
            submit a/b --set formatter.bot_template={oops | has a lone {
            submit a/b --set tempreature=1                | did you mean generation_params.temperature?
            submit a/b --target prod                      | There is no target prod
            submit a/b --set runtime=vllm --dry-run       | runtime: is not installed
            list --status running                         | Choose from: pending
            submit a/b --set generation_params.stopping_words=### | must be a list
            submit hf_abcdefghijklmnopqrstuvwxyzabcdefgh  | holds a token
            submit --spec nowhere.yaml                    | no such file
            sumbit                                        | Did you mean: paddock submit
            show nonsense                                 | is not a submission id
            logs acme_v9                                  | There is no submission acme_v9
            export stress acme_v9                         | There is no submission acme_v9
            export                                        | Missing required subcommand
            export stress --out nowhere/report.csv        | a folder that exists
            stress                                        | Give either
            stress --url 127.0.0.1                        | must be an http or https address
            stress --url http://127.0.0.1:1 --requests 0  | requests: must be a whole number from 1
            """)
    void badInputExitsWithTwoAndItsCause(String command, String cause) {
        Shell.Output result = shell.run(command.split(" "));

        assertThat(result).extracting(Shell.Output::code, Shell.Output::out).containsExactly(2, "");
        assertThat(result.err()).contains(cause);
        assertThat(shell.ok("list", "--json").json()).isEmpty();
    }

    @Test
    void aDryRunReadsTheSpecAndTouchesNeitherTheNetworkNorTheList() throws IOException {
        Files.writeString(
                folder.resolve("spec.yaml"),
                "model_repo: acme/tiny\nformatter: chatml\ngeneration_params:\n  best_of: 3\n");

        JsonNode draft = shell.ok(
                        "submit",
                        "--spec",
                        "spec.yaml",
                        "--set",
                        "formatter.memory_template=",
                        "--set",
                        "generation_params.stopping_words=[\"\\n\", END]",
                        "--dry-run",
                        "--json")
                .json();

        assertThat(draft.path("submission_id").asText()).isEqualTo(ID);
        assertThat(draft.path("best_of").asInt()).isEqualTo(3);
        assertThat(draft.at("/generation_params/stopping_words"))
                .map(JsonNode::asText)
                .containsExactly("\n", "END");
        assertThat(draft.at("/formatter/memory_template").asText()).isEmpty();
        assertThat(draft.at("/formatter/response_template").asText()).isEqualTo("<|im_start|>assistant\n");
        assertThat(shell.hub.requests).isEmpty();
        assertThat(shell.ok("list", "--json").json()).isEmpty();
    }

    @Test
    void withoutWaitWorkIsQueuedAndWaitRunsOnlyItsOwn() {
        assertThat(shell.ok("submit", "acme/tiny").err()).contains("is queued and nothing is running it");

        assertThat(shell.run("submit", "acme/missing", "--wait").code()).isEqualTo(1);

        assertThat(shell.ok("show", ID, "--json").json().at("/stages/0/status").asText())
                .isEqualTo("queued");
    }

    @Test
    void listsByStatus() {
        shell.ok("submit", "acme/tiny");
        shell.ok("submit", "acme/tiny");
        shell.ok("protect", ID);

        assertThat(shell.ok("list", "--status", "protected", "--json").json())
                .map(each -> each.path("submission_id").asText())
                .containsExactly(ID);
        assertThat(shell.ok("list", "--status", "PENDING", "--json").json()).hasSize(2);
    }

    @Test
    void teardownNeedsAYes() {
        shell.ok("submit", "acme/tiny");
        assertThat(shell.run("teardown", ID).err()).contains("Add --yes");
        shell.answer = "";
        assertThat(shell.run("teardown", ID).code()).isEqualTo(2);
        assertThat(shell.ok("show", ID).out()).doesNotContain("tearing down");

        shell.answer = "y";

        assertThat(shell.ok("teardown", ID, "--wait").out()).isEqualTo(ID + "  torndown\n");
    }

    @ParameterizedTest
    @CsvSource({"teardown, torndown", "deactivate, inactive"})
    void retryPicksUpAnUnfinishedRemoval(String action, String status) {
        shell.ok("submit", "acme/tiny");
        shell.ok(action, ID, "--yes");

        assertThat(shell.ok("retry", ID, "--wait", "--json")
                        .json()
                        .path("status")
                        .asText())
                .isEqualTo(status);
    }

    @Test
    void aResubmissionCanClearAFieldAndTakesKeysInAnySpelling() throws IOException {
        shell.ok("submit", "acme/tiny", "--set", "quantization=q4");
        Files.writeString(folder.resolve("changes.json"), "{\"quantization\": null}");

        JsonNode next = shell.ok(
                        "resubmit",
                        ID,
                        "--spec",
                        "changes.json",
                        "--set",
                        "Formatter.Bot-Template={message}\\n",
                        "--json")
                .json();

        assertThat(next.path("quantization").asText()).isEqualTo("none");
        assertThat(next.at("/formatter/bot_template").asText()).isEqualTo("{message}\n");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() {
        var full = new PrintWriter(Writer.nullWriter());
        full.close();

        assertThat(CommandLineApp.run(
                        new String[] {"export", "stress"},
                        new Terminal(full, new PrintWriter(Writer.nullWriter()), null),
                        shell.environment,
                        folder))
                .isEqualTo(1);
    }

    static Stream<Arguments> checks() {
        return Stream.<Arguments>of(
                check("does not exist on the Hub, or is private", "acme/other", _ -> {}),
                check("is gated", "acme/tiny", shell -> shell.hub.gatedToken = "approved"),
                check(
                        "does not support the architecture BertModel",
                        "acme/tiny",
                        shell -> TinyModel.write(shell.model, Map.of("architectures", List.of("BertModel")))),
                check(
                        "context is too long",
                        "acme/tiny",
                        shell -> TinyModel.write(shell.model, Map.of("max_position_embeddings", 1087))),
                check("too little disk space", "acme/tiny", shell -> shell.hub.listedWeightsSize = 1L << 60));
    }

    private static Arguments check(String cause, String repository, Consumer<Shell> arrange) {
        return Arguments.of(cause, repository, arrange);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("checks")
    void aFailedCheckEndsAtOnceWithACauseAndANextStep(String cause, String repository, Consumer<Shell> arrange) {
        arrange.accept(shell);

        Shell.Output result = shell.run("submit", repository, "--wait", "--json");

        assertThat(result.code()).isEqualTo(1);
        assertThat(result.json().at("/problem/cause").asText()).contains(cause);
        assertThat(result.json().at("/problem/next_step").asText()).isNotBlank();
        assertThat(result.err()).doesNotContain("Attempt", "Upload started");
        assertThat(shell.hub.requests).noneMatch(request -> request.contains("safetensors"));
    }

    @Test
    void anExpiredTokenBlocksWithThreeAndRetryTriesAgainAtOnce() {
        shell.environment.put("HF_TOKEN", "expired");
        assertThat(shell.run("submit", "acme/other", "--wait").code()).isEqualTo(3);
        assertThat(shell.run("engine", "--until-idle").code()).isEqualTo(3);

        shell.environment.remove("HF_TOKEN");

        assertThat(shell.run("retry", "acme-other_v1", "--wait").err()).contains("does not exist");
    }

    @Test
    void stressOnAUrlExitsWithOneIfAnyRequestFails() throws IOException {
        try (var server = new FakeModelServer()) {
            assertThat(shell.ok("stress", "--url", server.url(), "--json")
                            .json()
                            .path("requests")
                            .asInt())
                    .isEqualTo(30);
            server.failNext(1);

            Shell.Output result = shell.run(
                    "stress", "--url", server.url() + "/v1", "--requests", "4", "--out", "round.csv", "--json");

            assertThat(result.code()).isEqualTo(1);
            assertThat(result.json().path("failed").asInt()).isEqualTo(1);
            assertThat(Files.readAllLines(folder.resolve("round.csv")))
                    .hasSize(5)
                    .element(1)
                    .asString()
                    .contains(",http_error,502,");
        }
    }

    @Test
    void targetsListTheirRuntimes() {
        assertThat(shell.ok("target", "list").out())
                .containsPattern("local \\(default\\) +this computer +embedded +yes +safetensors +none, q4")
                .containsPattern("vllm +no");
    }
}
