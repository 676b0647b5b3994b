package dev.paddock.services.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.Replica;
import dev.paddock.model.monitoring.ServingHealth;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.history.OutboxTable;
import dev.paddock.services.history.Webhook;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.ServerProbe;
import dev.paddock.services.monitoring.alerts.Alerts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AlertsTest extends MonitoringTest {
    private final List<String> messages = new ArrayList<>();

    @BeforeEach
    void wantWebhook() {
        var _ = new Webhook(fixture.store, "http://127.0.0.1:1");
    }

    private List<String> messages() {
        fixture.store.update(tx ->
                new OutboxTable(tx).claim(100, Duration.ofDays(9)).forEach(message -> messages.add(message.message())));
        return messages;
    }

    @Test
    void anOutageIsToldOnceAcrossEnginesAndOneBadLookIsNot() {
        DeploymentKey key = watch();
        server.healthy = false;
        monitor.ticks(2);
        server.healthy = true;
        monitor.ticks(1);
        assertThat(alerts()).isEmpty();

        server.healthy = false;
        monitor.ticks(3);
        var second = new TestMonitor(fixture, "second");
        second.ticks(8);
        assertThat(alerts()).containsExactly("not_answering chat firing");
        assertThat(summary(key).health()).isEqualTo(ServingHealth.DOWN);
        server.healthy = true;
        second.ticks(3);
        assertThat(messages())
                .satisfiesExactly(
                        fired -> assertThat(fired)
                                .startsWith("chat on local: not answering. HTTP 503")
                                .contains("paddock metrics url/chat --target local"),
                        resolved -> assertThat(resolved)
                                .isEqualTo("chat on local: not answering, resolved after 2 m 45 s."));
    }

    @Test
    void requestsWithNoTokensAreAHangWithinAMinute() {
        watch();
        server.running = 2;
        monitor.ticks(3, () -> server.serve(1, 1));
        monitor.ticks(1);
        assertThat(alerts()).isEmpty();
        monitor.ticks(1);
        assertThat(alerts()).containsExactly("hung chat firing");
    }

    @Test
    void aServerThatFrozeWhileIdleIsFoundByTheProbe() {
        var scraper = new ReplicaScraper(Instant.EPOCH, Duration.ofMillis(100));
        ServerProbe probe = ForeignServer.probe(
                new ForeignServer.Location(server.url(), "m", null), false, fixture.store.secrets());
        server.frozen = true;
        assertThat(IntStream.range(0, 3)
                        .mapToObj(tick -> scraper.read(
                                        Replica.only("a", true),
                                        probe,
                                        true,
                                        fixture.store.now().plusSeconds(15L * tick))
                                .status()))
                .allMatch(DeploymentStatus.ReplicaStatus::answering)
                .map(DeploymentStatus.ReplicaStatus::stalledSeconds)
                .containsExactly(0L, 15L, 30L);
    }

    @Test
    void aSilencedAlertIsRecordedAndToldOnlyIfItOutlastsTheSilence() {
        watch();
        fixture.services.alerts().silence(AlertScope.of("local"), null, Duration.ofMinutes(2), "upgrade");
        server.healthy = false;
        monitor.ticks(7);
        assertThat(alerts()).containsExactly("not_answering chat silenced");
        assertThat(messages()).isEmpty();
        assertThat(fixture.services.overviews().read().attention()).isEmpty();
        monitor.ticks(3);
        assertThat(messages()).hasSize(1);
        assertThat(fixture.services.alerts().acknowledge(1, "on it").note()).isEqualTo("tester: on it");
        assertThat(alerts()).containsExactly("not_answering chat acknowledged");
    }

    @Test
    void aDeploymentInheritsItsTargetsRulesAndCanOverrideThem() {
        DeploymentKey key = watch();
        Alerts alerts = fixture.services.alerts();
        alerts.configure(AlertScope.of("local"), Map.of("errors", "off"));
        monitor.ticks(8, () -> server.fail(10));
        assertThat(alerts()).isEmpty();
        alerts.configure(AlertScope.of(key), Map.of("errors", "ON"));
        monitor.ticks(3, () -> server.fail(10));
        assertThat(alerts()).containsExactly("errors chat firing");
        alerts.configure(AlertScope.of(key), Map.of("errors", "inherit"));
        assertThat(alerts()).containsExactly("errors chat resolved");
        assertThatThrownBy(() -> alerts.configure(AlertScope.of(key), Map.of("idle_hours", "0")))
                .hasMessageContaining("idle_hours");
    }

    @Test
    void paddocksOwnLoadTestIsMarkedAndRaisesNothing() {
        DeploymentKey key = watch();
        fixture.services.loadTests().stress(key, LoadPlan.read(Map.of("requests", "1"), StressPlan.STANDARD), _ -> {});
        monitor.ticks(4, () -> {
            server.fail(50);
            server.serve(50, 9);
        });
        monitor.ticks(8);
        assertThat(alerts()).isEmpty();
        assertThat(history(key, "1h").total().raw(Metric.ERRORS)).isEqualTo(200);
        assertThat(history(key, "1h").tests()).hasSize(1);
    }

    @Test
    void aClusterThatIsDownIsOneAlertAndLosesNoDeployment() {
        fixture.useCluster(Map.of());
        monitor.other("chat", null, server);
        monitor.look();
        fixture.cluster.servers.obstacle = StageException.blocked("The cluster does not answer.", "Check the VPN.");
        monitor.ticks(10);
        assertThat(fixture.services.overviews().read().attention())
                .singleElement()
                .satisfies(item -> assertThat(item.subject() + ": " + item.problem())
                        .isEqualTo("prod: The cluster does not answer. Check the VPN."));
        assertThat(fixture.services.fleet().list())
                .map(DeploymentSummary::health)
                .containsExactly(ServingHealth.UNKNOWN);
        fixture.cluster.servers.obstacle = null;
        monitor.ticks(1);
        assertThat(alerts()).containsExactly("unreachable prod resolved");
    }

    @Test
    void aReadyPodThatThisComputerCannotReachIsNoOutage() {
        fixture.useCluster(Map.of());
        DeploymentKey key = monitor.other("chat", null, server);
        server.close();
        monitor.ticks(6);
        assertThat(alerts()).isEmpty();
        assertThat(summary(key).remark().orElseThrow()).startsWith("Its metrics cannot be read.");
    }

    @Test
    void aTargetWithNoEngineIsAnAlertUntilOneLooks() {
        watch();
        fixture.advance(Duration.ofMinutes(1));
        fixture.services.fleet().checkCoverage();
        assertThat(alerts()).isEmpty();
        fixture.advance(Duration.ofMinutes(2));
        fixture.services.fleet().checkCoverage();
        assertThat(alerts()).containsExactly("unmonitored local firing");
        monitor.look();
        assertThat(alerts()).containsExactly("unmonitored local resolved");
    }

    @Test
    void aModelThatWasLongOnItsWayIsNotUnmonitoredTheMomentThatItServes() {
        SubmissionId id = fixture.submit();
        fixture.advance(Duration.ofHours(1));
        fixture.startEngine();
        fixture.settle(id);

        fixture.services.fleet().checkCoverage();

        assertThat(alerts()).isEmpty();
    }

    @Test
    void idleGpusAreAnAlertUntilARequestComes() {
        fixture.useCluster(Map.of());
        fixture.services.alerts().configure(AlertScope.of("prod"), Map.of("idle_hours", "1"));
        monitor.other("chat", null, server);
        monitor.ticks(17, () -> fixture.advance(Duration.ofSeconds(225)));
        assertThat(alerts()).containsExactly("idle chat firing");
        monitor.ticks(1, () -> server.serve(1, 1));
        assertThat(alerts()).containsExactly("idle chat resolved");
    }

    @Test
    void anOwnedModelsOutageIsOneCardAndEndsWithItsDeployment() {
        SubmissionId id;
        try (Engine _ = fixture.startEngine()) {
            id = fixture.deploy();
            fixture.followUp(id);
        }
        target.servers.crashAll();
        fixture.services.health().checkLocal();
        monitor.ticks(2);
        assertThat(fixture.services.overviews().read().attention())
                .singleElement()
                .satisfies(item -> assertThat(item.alert().submission()).isEqualTo(id));
        assertThat(messages()).singleElement().asString().startsWith("tiny_v1 on local: not answering.");
        fixture.act(Action.TEARDOWN, id);
        monitor.ticks(1);
        assertThat(alerts()).containsExactly("not_answering tiny-v1 resolved");
    }

    @Test
    void losingSightOfAHangDoesNotResolveIt() {
        watch();
        server.running = 2;
        monitor.ticks(4);
        server.metrics = false;
        monitor.ticks(12);
        assertThat(alerts()).containsExactly("hung chat firing");
    }

    @Test
    void aServerWhoseRoutesHaveAllGoneIsDownAndItsWordsAreScrubbed() throws IOException {
        watch();
        server.lastWords = "no route; password=hunter2222";
        monitor.ticks(3);
        assertThat(alerts()).containsExactly("not_answering chat firing");
        assertThat(fixture.dump()).contains("no route").doesNotContain("hunter2222");

        server.lastWords = "still no route; password=hunter2222";
        monitor.ticks(1);
        assertThat(fixture.services.alerts().list(0))
                .singleElement()
                .satisfies(alert -> assertThat(alert.problem().cause())
                        .contains("still no route")
                        .doesNotContain("hunter2222"));
    }
}
