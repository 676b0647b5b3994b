package dev.paddock.views.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.monitoring.serving.MetricPanel;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.monitoring.TestMonitor;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.services.testing.FakeVllm;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.testing.ViewModelTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServingViewModelTest extends ViewModelTest implements ServingNavigation {
    private final FakeVllm server = new FakeVllm();
    private final List<String> went = new ArrayList<>();
    private TestMonitor monitor;
    private Dialogs dialogs;
    private MonitoringViews views;
    private FleetViewModel fleet;
    private DeploymentViewModel detail;

    @Override
    public void openDeployment(DeploymentKey key, ServingNavigation.DeploymentPage page, Instant moment) {
        went.add(key.name() + " " + page);
    }

    @Override
    public void openServing() {
        went.add("serving");
    }

    @Override
    public void open(SubmissionId id) {
        went.add(id.toString());
    }

    @Override
    public void openTarget(String name) {
        went.add("target " + name);
    }

    @Override
    public void openEngines() {
        went.add("engines");
    }

    @Override
    public void loadTest(DeploymentSummary deployment) {
        went.add("load test");
    }

    @BeforeEach
    void openScreen() {
        monitor = new TestMonitor(fixture, "engine");
        dialogs = new Dialogs(window.context);
        var showing = new SimpleBooleanProperty(true);
        views = new MonitoringViews(window.context, fixture.services, dialogs, this, showing, showing);
        fleet = new FleetViewModel(window.context, fixture.services.fleet(), showing);
        detail = new DeploymentViewModel(
                window.context, fixture.services.metrics(), fixture.services.rounds(), fleet, showing);
        AlertAnnouncer.start(window.context, fixture.services.alerts());
    }

    @AfterEach
    void closeServer() {
        server.close();
    }

    @Test
    void aNamespaceIsWatchedWithNothingTypedAndItsWorstServerIsShown() {
        views.watches.watchNamespace();
        monitor.other("chat", null, server);
        monitor.other("crashing", "The server is in a crash loop.");
        window.fill(dialogs, Map.of("name", FakeCluster.NAME));

        assertThat(went).containsExactly("serving");
        assertThat(fleet.rows().getValue())
                .map(one -> one.key().name() + " " + one.health())
                .containsExactly("crashing DOWN", "chat OK");
        assertThat(detail.summary().getValue().remark()).contains("The server is in a crash loop.");
        fleet.group.set(FleetViewModel.Group.UNHEALTHY);
        assertThat(fleet.rows().getValue()).hasSize(1);
        fleet.selected.set(fleet.all().getValue().getLast().key());
        assertThat(detail.summary().getValue())
                .as("nothing of the row before can be acted on")
                .isNull();
    }

    @Test
    void theCursorZoomAndExportFollowTheChosenRange() throws IOException {
        fixture.useCluster(Map.of());
        monitor.other("chat", null, server);
        monitor.look();
        double start = Chart.time(fixture.store.now(), ZoneOffset.UTC);
        monitor.ticks(20, () -> server.serve(30, 0.7));
        window.settle();
        assertThat(detail.headline().getValue()).endsWith("600 requests · 0 errors · p95 0.98 s (between 0.5 and 1 s)");
        assertThat(detail.readout(MetricPanel.CACHE).getValue()).isEqualTo("not reported by this server");

        detail.cursor.set(start + 62);
        assertThat(detail.headline().getValue()).startsWith("2026-05-04 10:01:00 · 30 requests");
        detail.chooseMoment();
        window.settle();
        assertThat(detail.excerpt().getValue().lines())
                .singleElement()
                .asString()
                .endsWith("output of chat");

        detail.zoomTo(new Chart.Span(start + 60, start + 180));
        window.settle();
        window.picked = folder.resolve("metrics.csv");
        detail.exportCsv();
        window.settle();
        assertThat(Files.readAllLines(window.picked))
                .hasSize(9)
                .element(1)
                .asString()
                .startsWith("chat,prod,2026-05-04T10:01:15Z,30,0,");
    }

    @Test
    void anAlertIsAnnouncedOnceAndSilencedOnlyWithAReason() {
        views.watches.watchUrl();
        window.fill(dialogs, Map.of("name", "chat", "url", server.url()));
        server.healthy = false;
        monitor.ticks(6, window::settle);
        assertThat(window.announced).singleElement().asString().startsWith("chat on local: not answering.");

        Alert alert = fixture.services.alerts().get(1);
        views.responses.remedy(alert);
        assertThat(went).endsWith("chat REPLICAS");
        views.responses.silence(alert);
        window.fill(dialogs, Map.of());
        assertThat(dialogs.current().getValue().form.error("reason").getValue()).contains("required");
        window.fill(dialogs, Map.of("reason", "moving it"));
        assertThat(dialogs.current().getValue()).isNull();
        assertThat(fixture.services.alerts().get(1).state()).isEqualTo(Alert.State.SILENCED);
    }

    @Test
    void aRefusedWatchKeepsItsDialog() {
        fixture.services.watches().add(Map.of("name", "chat", "url", server.url()), null);
        views.watches.watchUrl();
        window.fill(dialogs, Map.of("name", "chat", "url", server.url()));
        assertThat(dialogs.current().getValue().refusal().getValue()).contains("already a deployment chat");
    }

    @Test
    void aReplicaIsRestartedOnlyAfterAQuestion() {
        fixture.useCluster(Map.of());
        fixture.startEngine();
        SubmissionId id = fixture.submitToCluster("acme/a");
        fixture.followUp(id);
        views.responses.deployments().restart(fixture.services.fleet().find(id.toString(), null), "pod-1");
        window.settle();
        assertThat(fixture.cluster.restarted).isEmpty();
        window.context.messages().answer(true);
        window.settle();
        assertThat(fixture.cluster.restarted).containsExactly("pod-1");
        assertThat(fixture.events(id)).endsWith("replica restarted");
    }
}
