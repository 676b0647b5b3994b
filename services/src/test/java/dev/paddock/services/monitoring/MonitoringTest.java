package dev.paddock.services.monitoring;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.monitoring.serving.MetricHistory;
import dev.paddock.model.text.Units;
import dev.paddock.services.testing.FakeVllm;
import dev.paddock.services.testing.ServicesTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a server, and an engine that looks when it is told to. */
abstract class MonitoringTest extends ServicesTest {
    final FakeVllm server = new FakeVllm();
    TestMonitor monitor;

    @BeforeEach
    void makeMonitor() {
        monitor = new TestMonitor(fixture, "first");
    }

    @AfterEach
    void closeServer() {
        server.close();
    }

    DeploymentKey watch() {
        DeploymentKey key = fixture.services.watches().add(Map.of("name", "chat", "url", server.url()), null);
        monitor.look();
        return key;
    }

    MetricHistory history(DeploymentKey key, String length) {
        return fixture.services.metrics().last(key, TimeRange.duration(length), MetricHistories.CHART_POINTS);
    }

    DeploymentSummary summary(DeploymentKey key) {
        return fixture.services.fleet().summary(key);
    }

    List<String> alerts() {
        return fixture.services.alerts().list(100).stream()
                .map(alert -> Units.word(alert.rule()) + " " + alert.scope().name() + " " + Units.word(alert.state()))
                .toList();
    }
}
