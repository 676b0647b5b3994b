package dev.paddock.app.cli.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.Shell;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.testing.FakeVllm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitoringCommandsTest extends ShellTest {
    @Test
    void aWatchedUrlIsListedExportedAndRemoved() {
        try (var server = new FakeVllm()) {
            JsonNode added = shell.ok("watch", "add", "chat", "--url", server.url() + "/v1", "--json")
                    .json();
            assertThat(added.fieldNames())
                    .toIterable()
                    .startsWith(
                            "name",
                            "target",
                            "owned",
                            "submissions",
                            "health",
                            "replicas",
                            "ready",
                            "gpus",
                            "requests_per_s",
                            "error_ratio",
                            "p50_s",
                            "p95_s");
            assertThat(added.path("health").asText()).isEqualTo("ok");
            assertThat(added.path("requests_per_s").isNull()).isTrue();
            assertThat(shell.ok("metrics", "chat", "--since", "15m").err()).contains("Nothing was counted");
            assertThat(shell.ok("export", "metrics", "chat").out())
                    .startsWith("deployment,target,time,requests,errors,")
                    .contains("chat,local,");
            server.healthy = false;
            assertThat(shell.ok("deployments").out()).containsPattern("chat +local +watched +down");
            assertThat(shell.ok("watch", "remove", "chat", "--json")
                            .json()
                            .path("health")
                            .asText())
                    .isEqualTo("stopped");
            assertThat(shell.ok("deployments", "--json").json()).isEmpty();
        }
    }

    @Test
    void rulesSilencesAndPricesAreKept() {
        assertThat(shell.ok("alerts", "rules", "local", "--slow", "off", "--idle-hours", "8")
                        .out())
                .containsPattern("idle_hours +8 +local")
                .containsPattern("hung +on +default");
        shell.ok("alerts", "silence", "local", "--for", "2h", "--reason", "new drivers");
        assertThat(shell.ok("alerts").err()).contains("local is silenced until", "new drivers");
        shell.ok("alerts", "unsilence", "local");
        assertThat(shell.ok("alerts").err()).doesNotContain("silenced");
        assertThat(shell.ok("cost", "price", "H100", "3.9", "--json")
                        .json()
                        .path("H100")
                        .asDouble())
                .isEqualTo(3.9);
    }

    @ParameterizedTest
    @CsvSource({
        "metrics nobody, There is no deployment",
        "cost --since soon, is not a duration",
        "cost --since 1h --until 2h, end before it begins",
        "alerts ack 7, There is no alert 7",
        "alerts silence local, --reason",
        "deployments --target nowhere, There is no target",
        "cost price H100 cheap, price",
        "watch add chat, url"
    })
    void badInputIsRefusedByCause(String command, String cause) {
        Shell.Output result = shell.run(command.split(" "));
        assertThat(result.code()).isEqualTo(2);
        assertThat(result.err()).contains(cause);
    }
}
