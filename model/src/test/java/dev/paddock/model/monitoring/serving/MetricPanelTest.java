package dev.paddock.model.monitoring.serving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.chart.ChartLayout;
import dev.paddock.model.chart.Mark;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MetricPanelTest {
    private static MetricHistory history(long... times) {
        List<MetricPoint> points = LongStream.of(times)
                .mapToObj(
                        time -> MetricPoint.empty(time).with(Metric.SECONDS, 15).with(Metric.REQUESTS, 30))
                .toList();
        return new MetricHistory(
                new DeploymentKey("prod", DeploymentKey.Origin.URL, "a"),
                null,
                new TimeRange(Instant.EPOCH, Instant.ofEpochSecond(900)),
                15,
                points,
                MetricPoint.sum(points),
                3.7,
                List.of(),
                List.of());
    }

    @Test
    void aGapBreaksTheLineAndALonePointIsStillSeen() {
        List<Mark> marks = ChartLayout.of(
                MetricPanel.REQUESTS.chart(history(15, 30, 45, 300, 600, 615), ZoneOffset.UTC), 400, 150);
        assertThat(marks)
                .filteredOn(mark -> mark.classes().contains("trace"))
                .map(mark -> ((Mark.Path) mark).corners().size() / 2)
                .containsExactly(3, 2);
        assertThat(marks).filteredOn(Mark.Dot.class::isInstance).hasSize(1);
    }

    @Test
    void aMetricThatTheServerLacksIsMissingAndNotZero() {
        assertThat(MetricPanel.CACHE.chart(history(15), ZoneOffset.UTC).series())
                .isEmpty();
        assertThat(MetricPanel.CACHE.absence(history(15))).isEqualTo("not reported by this server");
        assertThat(MetricHistory.figures(history(15).total()))
                .containsEntry("requests_per_s", 2.0)
                .containsEntry("errors", null);
    }
}
