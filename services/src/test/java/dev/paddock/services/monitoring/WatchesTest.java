package dev.paddock.services.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.FakeVllm;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WatchesTest extends MonitoringTest {
    @Test
    void aWatchedServerGetsNoCompletionUntilItsProbeIsOn() {
        DeploymentKey key = watch();
        monitor.ticks(3);
        assertThat(server.asked).containsOnly("GET /metrics", "GET /health");
        fixture.services.watches().setProbe(key, true);
        monitor.ticks(1, () -> server.serve(1, 1));
        assertThat(server.asked).doesNotContain("POST /v1/completions");
        monitor.ticks(1);
        assertThat(server.asked).contains("POST /v1/completions");
    }

    @Test
    void theKeyGoesOnlyWhereItWasAllowed() {
        var secrets = new Secrets(Map.of(Secrets.API_KEY, "the-key"));
        Stream.of(false, true)
                .forEach(
                        send -> ForeignServer.probe(new ForeignServer.Location(server.url(), null, null), send, secrets)
                                .health());
        assertThat(server.asked).containsExactly("GET /health", "GET /health Bearer the-key");
    }

    @Test
    void aRemovedWatchIsLeftAloneAndKeepsItsHistory() {
        DeploymentKey key = watch();
        monitor.ticks(1, () -> server.serve(3, 1));
        fixture.services.watches().remove(key, "");
        server.asked.clear();
        monitor.ticks(2);
        assertThat(server.asked).isEmpty();
        assertThat(fixture.services.fleet().list()).isEmpty();
        assertThat(history(fixture.services.fleet().find("chat", null), "1h")
                        .total()
                        .raw(Metric.REQUESTS))
                .isEqualTo(3);
    }

    @Test
    void badWatchesAreRefusedByCause() {
        watch();
        Map.of(
                        Map.of("name", "chat", "url", server.url()),
                        "already",
                        Map.of("name", "a/b", "url", server.url()),
                        "letters, digits",
                        Map.of("name", "b", "url", "http://user:pw@127.0.0.1"),
                        "no credentials",
                        Map.of("name", "b", "url", "127.0.0.1:8000"),
                        "http or https",
                        Map.of("name", "b", "url", server.url() + "/hf_" + "a".repeat(34)),
                        "holds a token",
                        Map.of(
                                "name",
                                "b",
                                "url",
                                server.url(),
                                "ca_file",
                                folder.resolve("none.pem").toString()),
                        "none.pem")
                .forEach((values, cause) -> assertThatThrownBy(
                                () -> fixture.services.watches().add(values, null))
                        .hasMessageContaining(cause));
        assertThat(fixture.services.fleet().list()).hasSize(1);
    }

    @Test
    void aNameOnTwoTargetsMustBeQualifiedAndWhatWasFoundIsNeverChanged() {
        watch();
        fixture.useCluster(Map.of());
        DeploymentKey found = monitor.other("chat", null, server);
        monitor.ticks(1);
        assertThatThrownBy(() -> fixture.services.fleet().find("chat", null))
                .hasMessageContainingAll("url/chat --target local", "inferenceservice/chat --target prod");
        assertThat(fixture.services.fleet().find("chat", "prod")).isEqualTo(found);
        assertThatThrownBy(() -> fixture.services.restarts().restart(found, "chat-0", ""))
                .hasMessageContaining("never changes");
        assertThat(fixture.cluster.restarted).isEmpty();
    }

    @Test
    void aWatchOnlyTargetTakesNoSubmissionAndIsNoDefault() {
        fixture.useCluster(Map.of("bucket", "", "worker_image", ""));
        assertThatThrownBy(() -> fixture.submitToCluster("acme/a")).hasMessageContaining("only watches");
        assertThat(fixture.services
                        .submitter()
                        .draft(Map.of("model_repo", "acme/a"), null)
                        .target())
                .isEqualTo("local");
        assertThatThrownBy(() -> fixture.useCluster(Map.of("bucket", ""))).hasMessageContaining("bucket");
    }

    @Test
    void anotherServerUnderTheSameNameBeginsItsOwnCount() {
        DeploymentKey key = watch();
        fixture.services.watches().remove(key, "");
        try (var other = new FakeVllm()) {
            other.serve(5000, 1);
            fixture.services.watches().add(Map.of("name", "chat", "url", other.url()), null);
            monitor.ticks(2, () -> other.serve(3, 1));
        }
        assertThat(history(key, "1h").total().raw(Metric.REQUESTS)).isEqualTo(3);
    }
}
