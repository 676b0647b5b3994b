package dev.paddock.app.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.testing.FakeModelServer;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class LoadCommandsTest extends ShellTest {
    @Test
    void profilesAnyServerAndSaysWhatARateNeeds() throws IOException {
        try (var server = new FakeModelServer()) {
            JsonNode profile = shell.ok(
                            "profile",
                            "--url",
                            server.url(),
                            "--batch-sizes",
                            "4,1",
                            "--requests",
                            "8",
                            "--budget",
                            "600",
                            "--rate",
                            "0.001",
                            "--out",
                            "p.csv",
                            "--report",
                            "p.html",
                            "--json")
                    .json();
            assertThat(server.completions).hasSize(16);
            assertThat(profile.path("latencies").findValuesAsText("batch_size")).containsExactly("1", "4");
            assertThat(profile.path("throughput_at_budget").isNull()).isTrue();
            assertThat(profile.at("/need/replicas").asInt()).isEqualTo(1);
            assertThat(Files.readAllLines(folder.resolve("p.csv"))).hasSize(3);
            assertThat(folder.resolve("p.html")).content().contains("budget 600 s");
            server.failNext(9);
            assertThat(shell.run("profile", "--url", server.url()).code()).isEqualTo(1);
            assertThat(shell.run("profile", "--url", server.url(), "--batch-sizes", "0")
                            .code())
                    .isEqualTo(2);
        }
    }

    @Test
    void streamsProfilesComparesAndExportsADeployedModel() {
        assertThat(shell.ok("submit", shell.model.toString(), "--set", "generation_params.best_of=2", "--wait")
                        .err())
                .contains("The profile run of tiny_v1 follows");
        JsonNode round = shell.run(
                        "stress",
                        "tiny_v1",
                        "--stream",
                        "--rate",
                        "5",
                        "--requests",
                        "3",
                        "--output-tokens",
                        "16",
                        "--ignore-eos",
                        "--json")
                .json();
        assertThat(round.path("failed").asInt()).as(round.toString()).isZero();
        assertThat(round.at("/first_token/mean_s").asDouble())
                .isPositive()
                .isLessThan(round.path("mean_s").asDouble());
        assertThat(round.at("/server/peak_running").isNumber()).isTrue();
        JsonNode profile = shell.ok("profile", "tiny_v1", "--batch-sizes", "1,2", "--requests", "2", "--json")
                .json();
        assertThat(profile.path("warnings").toString()).doesNotContain("other traffic");
        assertThat(shell.ok("show", "tiny_v1", "--json").json().path("latencies"))
                .hasSize(2)
                .isEqualTo(profile.path("latencies"));
        assertThat(shell.ok("export", "profile").out().lines())
                .hasSize(3)
                .first()
                .isEqualTo("submission_id,batch_size,throughput,latency_mean,latency_p50,latency_p90");
        assertThat(shell.ok("export", "stress", "--load").out())
                .contains("\"5/s, streamed, 16 out, ignoring end of text\"");
        assertThat(shell.ok("compare", "tiny_v1:1", "tiny_v1", "--json")
                        .json()
                        .at("/differences/0/key")
                        .asText())
                .isEqualTo("load");
        assertThat(shell.run("compare", "tiny_v1:1", "tiny_v1:9").err()).contains("has no round 9");
        assertThat(shell.ok("export", "report", "tiny_v1").out()).contains("First token", "Batch size 2:");
    }
}
