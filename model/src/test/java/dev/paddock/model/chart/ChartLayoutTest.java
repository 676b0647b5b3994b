package dev.paddock.model.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.load.RoundCharts;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.rating.RatingPoint;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ChartLayoutTest {
    private static StressRound round(List<Double> seconds) {
        return new StressRound(
                1,
                seconds.size(),
                1,
                IntStream.range(0, seconds.size())
                        .mapToObj(i -> new Sample(
                                i + 1,
                                Instant.ofEpochMilli(7L * i),
                                seconds.get(i),
                                i % 9 == 8 ? Sample.Outcome.TIMEOUT : Sample.Outcome.OK,
                                null,
                                null,
                                null,
                                null))
                        .toList());
    }

    @Property(seed = "1")
    void everyShapeLiesInsideTheChart(
            @ForAll @Size(min = 1, max = 500) List<@DoubleRange(max = 600) @Scale(5) Double> seconds) {
        for (Chart chart : RoundCharts.of(round(seconds))) {
            assertThat(ChartLayout.of(chart, 400, 200)).isNotEmpty().allSatisfy(mark -> {
                List<Double> corners = switch (mark) {
                    case Mark.Area area -> area.corners();
                    case Mark.Box box -> List.of(box.x(), box.y(), box.x() + box.width(), box.y() + box.height());
                    case Mark.Dot dot -> List.of(dot.x(), dot.y());
                    case Mark.Label label -> List.of(label.x(), label.baseline());
                    case Mark.Path path -> path.corners();
                };
                IntStream.range(0, corners.size())
                        .forEach(i -> assertThat(corners.get(i)).isBetween(0.0, i % 2 == 0 ? 400.0 : 200.0));
            });
        }
    }

    @Test
    void aLargeRoundWithOneOutlierStaysReadable() {
        var random = new SplittableRandom(1);
        List<Chart> charts =
                RoundCharts.of(round(DoubleStream.concat(random.doubles(100_000, 0.05, 0.06), DoubleStream.of(20))
                        .boxed()
                        .toList()));
        assertThat(charts.getFirst().series().getFirst().points())
                .hasSizeBetween(15, 44)
                .last()
                .extracting(Chart.Point::tip)
                .asString()
                .endsWith("or more");
        assertThat(charts)
                .allSatisfy(chart -> assertThat(ChartLayout.of(chart, 600, 300)).hasSizeLessThan(500));
        assertThat(ChartLayout.of(charts.getFirst(), 600, 300))
                .filteredOn(Mark.Label.class::isInstance)
                .anyMatch(mark -> ((Mark.Label) mark).text().endsWith("(ms)"));
    }

    @Test
    void aRatingsBandFitsItsChartAndTimesAreTheReadersOwn() {
        Instant noon = Instant.parse("2026-05-04T12:00:00Z");
        List<Mark> marks = ChartLayout.of(
                RatingPoint.chart(
                        List.of(
                                new RatingPoint(noon, 1000, 300, 5),
                                new RatingPoint(noon.plusSeconds(7200), 1040, 20, 900)),
                        ZoneOffset.ofHours(2)),
                500,
                200);

        assertThat(marks)
                .filteredOn(Mark.Area.class::isInstance)
                .singleElement()
                .satisfies(
                        band -> assertThat(((Mark.Area) band).corners().stream().gather(Gatherers.windowFixed(2)))
                                .allMatch(corner ->
                                        corner.getFirst() <= 500 && corner.getLast() >= 0 && corner.getLast() <= 200));
        assertThat(marks)
                .filteredOn(Mark.Label.class::isInstance)
                .map(label -> ((Mark.Label) label).text())
                .contains("05-04 14:00", "05-04 15:00", "05-04 16:00");
    }
}
