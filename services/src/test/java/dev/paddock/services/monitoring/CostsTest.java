package dev.paddock.services.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.cost.CostRow;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.services.engine.Engine;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CostsTest extends MonitoringTest {
    private List<CostRow> rows(String length, CostRow.By by) {
        return fixture.services
                .costs()
                .report(TimeRange.last(TimeRange.duration(length), fixture.store.now()), by)
                .rows();
    }

    @Test
    void anOwnedDeploymentCostsWhatItClaimedWhetherOrNotAnyoneLooked() {
        fixture.useCluster(Map.of("gpu_type", "L4"));
        SubmissionId id;
        try (Engine _ = fixture.startEngine()) {
            id = fixture.submitToCluster("acme/a");
            fixture.followUp(id);
        }
        fixture.advance(Duration.ofHours(2));
        try (Engine _ = fixture.startEngine()) {
            fixture.services.actions().scale(id, 3, "");
            fixture.settle(id);
        }
        fixture.advance(Duration.ofHours(1));
        try (Engine _ = fixture.startEngine()) {
            fixture.act(Action.TEARDOWN, id);
            fixture.settle(id);
        }
        fixture.advance(Duration.ofHours(5));

        assertThat(rows("1d", CostRow.By.SUBMISSION))
                .singleElement()
                .satisfies(row -> assertThat(row.fields())
                        .containsEntry("name", "acme-a_v1")
                        .containsEntry("cost", null)
                        .containsEntry("idle_gpu_hours", null));
        fixture.services.costs().setPrice(new GpuPrices.Change("L4", 2.0));
        assertThat(rows("1d", CostRow.By.DEVELOPER).getFirst().cost()).isCloseTo(10, within(0.05));
        assertThat(rows("330m", CostRow.By.TARGET).getFirst().gpuHours()).isCloseTo(1.5, within(0.05));
        assertThat(rows("1h", CostRow.By.TARGET)).isEmpty();
    }

    @Test
    void tokensAreSetAgainstTheTimeInWhichTheyWereCounted() {
        fixture.useCluster(Map.of());
        fixture.services.costs().setPrice(new GpuPrices.Change("default", 3.6));
        monitor.other("chat", null, server);
        monitor.look();
        monitor.ticks(20, () -> server.serve(5, 1));
        monitor.ticks(20);
        fixture.advance(Duration.ofMinutes(50));
        monitor.look();
        fixture.advance(Duration.ofHours(3));
        assertThat(rows("1d", CostRow.By.TARGET).getFirst().gpuHours()).isCloseTo(1, within(1e-9));
        fixture.services.targets().remove("prod", false, "");

        assertThat(rows("1d", CostRow.By.SUBMISSION)).singleElement().satisfies(row -> {
            assertThat(row.gpuHours()).isCloseTo(1, within(1e-9));
            assertThat(row.idleHours()).isCloseTo(5 / 60.0, within(1e-9));
            assertThat(row.perMillionTokens()).isCloseTo(600, within(1e-6));
        });
    }
}
