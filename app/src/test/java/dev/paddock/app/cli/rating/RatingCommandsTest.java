package dev.paddock.app.cli.rating;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.Main;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.testing.FakeEvaluator;
import dev.paddock.services.testing.Leftovers;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RatingCommandsTest extends ShellTest {
    @Test
    void importsRatesExportsAndUndoes() throws IOException {
        assertThat(shell.ok("leaderboard", "--json").json()).isEmpty();
        Files.writeString(folder.resolve("votes.tsv"), "left\tright\twinner\na\tb\tleft\na\tb\ttie\n");
        assertThat(shell.ok("battles", "import", "votes.tsv", "votes.tsv", "--json")
                        .json()
                        .findValuesAsText("added"))
                .containsExactly("true", "false");

        JsonNode first = shell.ok("leaderboard", "--json").json().path(0);
        assertThat(first.toString())
                .startsWith("{\"submission_id\":\"a\",\"rank\":1,\"celo_rating\":1209.42")
                .contains("\"num_battles\":2,\"num_wins\":1.5,\"provisional\":true", "\"status\":null");
        shell.ok("leaderboard", "pin", "b");
        assertThat(shell.ok("export", "leaderboard", "b", "--summary").out())
                .endsWith("\r\nb,1,1114.0,1114.0,1114.0,2,0.5,true\r\n");
        assertThat(shell.ok("leaderboard", "--pool", "judge").err()).contains("No battles. Not counted: 2 imported");

        assertThat(shell.run("battles", "import", "absent.csv").code()).isEqualTo(2);
        assertThat(shell.run("battles", "undo", "1").err()).contains("Add --yes");
        shell.ok("battles", "undo", "1", "--yes");
        assertThat(shell.ok("battles", "imports", "--json").json()).isEmpty();
    }

    @Test
    void anotherProtocolDropsWhatNoLongerApplies() {
        shell.ok(
                "evaluator",
                "set",
                "safety",
                "--protocol",
                "classify",
                "--url",
                "http://127.0.0.1:1",
                "--threshold",
                "0.5");
        assertThat(shell.run("evaluator", "set", "safety", "--protocol", "chat", "--threshold", "0.5")
                        .err())
                .contains("threshold: does not apply with protocol chat");

        shell.ok("evaluator", "set", "safety", "--protocol", "guard");

        assertThat(shell.ok("evaluator", "list").out()).contains("protocol=guard url=http://127.0.0.1:1\n");
        assertThat(shell.run("evaluator", "test", "safety").code()).isEqualTo(1);
    }

    @Test
    void aScoreSurvivesAKilledEngineAndThePolicyActsOnIt() throws Exception {
        shell.settings("local: {stress_requests: 1, profile: manual}");
        try (var judge = new FakeEvaluator()) {
            shell.ok("evaluator", "set", "safety", "--url", judge.url(), "--replies", "10", "--threads", "1");
            assertThat(shell.ok("submit", "acme/tiny", "--wait").err())
                    .contains("The safety run of " + ID + " follows");
            assertThat(judge.requests).isEmpty();
            var engine = new CompletableFuture<Process>();
            judge.answer = question -> {
                if (judge.requests.size() == 5) {
                    engine.join().destroyForcibly().onExit().join();
                }
                return question.contains("Paris") ? "Yes" : "No";
            };
            engine.complete(shell.spawn(Main.class, folder.resolve("engine.log"), "engine"));
            try {
                assertThat(engine.join().waitFor(TestWorkspace.PATIENCE)).isTrue();
            } finally {
                engine.join().destroyForcibly();
            }
            assertThat(shell.ok("show", ID, "--json")
                            .json()
                            .at("/safety/flagged")
                            .asInt())
                    .isEqualTo(4);

            JsonNode scored = shell.ok("score", ID, "--wait", "--json").json();

            assertThat(scored.path("family_friendly_score").toString()).isEqualTo("0.0");
            assertThat(judge.requests)
                    .as("ten replies, one of them twice, and the harmless one")
                    .hasSize(12);
            assertThat(judge.requests.get(5))
                    .as("the reply in hand is judged again, not made again")
                    .isEqualTo(judge.requests.get(4));
            assertThat(shell.ok("flagged", ID, "--json").json()).hasSize(10);
        }
        assertThat(shell.ok("policy", "set", "--min-safety", "0.9").out()).contains("is off", "Deactivate " + ID);
        assertThat(shell.run("policy", "on").code()).isEqualTo(2);
        shell.ok("policy", "on", "--yes");

        shell.ok("engine", "--until-idle");

        assertThat(shell.ok("show", ID).out())
                .startsWith(ID + "  inactive")
                .contains("deployment manager", "family-friendly score 0.000");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
    }
}
