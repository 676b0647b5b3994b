package dev.paddock.model.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class StressRoundTest {
    private static Sample sample(double seconds, boolean ok) {
        return new Sample(
                1, Instant.EPOCH, seconds, ok ? Sample.Outcome.OK : Sample.Outcome.TIMEOUT, null, null, null, null);
    }

    private static List<Sample> healthy(List<Double> seconds) {
        return seconds.stream().map(latency -> sample(latency, true)).toList();
    }

    @Test
    void countsFailuresAtTheirElapsedTimeAndGivesHealthyFiguresBeside() {
        var round = new StressRound(
                1,
                5,
                1,
                List.of(sample(4, true), sample(20, false), sample(1, true), sample(3, true), sample(2, true)));

        assertThat(round.failed()).isEqualTo(1);
        assertThat(round.summary().orElseThrow().percentile(99)).isCloseTo(19.36, within(1e-12));
        assertThat(round.summary().orElseThrow().mean()).isEqualTo(6);
        assertThat(round.healthySummary().orElseThrow().percentile(50)).isEqualTo(2.5);
    }

    @Test
    void aRoundWithoutHealthyRequestsHasNoHealthyFigures() {
        assertThat(new StressRound(1, 1, 1, List.of(sample(20, false))).healthySummary())
                .isEmpty();
    }

    @Test
    void reproducesTheFiguresPrintedOnRealPages() throws IOException {
        Path pages = Path.of(System.getProperty("shared.data"), "pages");
        assumeTrue(Files.isDirectory(pages), "needs the sample pages in " + pages);
        var latency = Pattern.compile("healthy response to inference request in ([\\d.]+)s");
        var figures = Pattern.compile("(?s)(\\d+) requests\\s+0 failed requests(.*?)mean time: ([\\d.]+)");
        int checked = 0;
        try (var files = Files.newDirectoryStream(pages)) {
            for (Path file : files) {
                String page = Files.readString(file);
                for (MatchResult round : figures.matcher(page).results().toList()) {
                    var before = latency.matcher(page.substring(0, round.start()))
                            .results()
                            .map(found -> Double.valueOf(found.group(1)))
                            .toList();
                    var summary = LatencySummary.of(healthy(
                                    before.subList(before.size() - Integer.parseInt(round.group(1)), before.size())))
                            .orElseThrow();
                    assertThat(summary.mean()).isCloseTo(Double.parseDouble(round.group(3)), within(1e-12));
                    var printed = Pattern.compile("(\\d+)th percentile: ([\\d.]+)")
                            .matcher(round.group(2))
                            .results()
                            .toList();
                    assertThat(printed)
                            .hasSize(12)
                            .allSatisfy(line -> assertThat(summary.percentile(Integer.parseInt(line.group(1))))
                                    .isCloseTo(Double.parseDouble(line.group(2)), within(1e-12)));
                    checked++;
                }
            }
        }
        assertThat(checked).isGreaterThanOrEqualTo(4);
    }

    @Property(seed = "1")
    void percentilesInterpolateAtRankNMinusOneTimesP(
            @ForAll @Size(min = 1, max = 60) List<@DoubleRange(max = 600) Double> seconds) {
        var sorted = seconds.stream().sorted().toList();

        LatencySummary.of(healthy(seconds)).orElseThrow().percentiles().forEach((rank, value) -> {
            double position = (sorted.size() - 1) * rank / 100.0;
            double below = sorted.get((int) position);
            assertThat(value)
                    .isCloseTo(below + position % 1 * (sorted.get((int) Math.ceil(position)) - below), within(1e-9));
        });
    }

    @Property(seed = "1")
    void theHistogramHoldsEverySampleInAReadableNumberOfBins(
            @ForAll @Size(min = 1, max = 600) List<@DoubleRange(max = 600) @Scale(5) Double> seconds) {
        Histogram histogram = Histogram.of(healthy(seconds)).orElseThrow();

        assertThat(histogram.bins()).hasSizeBetween(4, 44);
        assertThat(histogram.bins().stream().mapToInt(Histogram.Bin::count).sum())
                .isEqualTo(seconds.size());
        assertThat(histogram.bins().getFirst().from()).isBetween(0.0, Collections.min(seconds));
        assertThat(histogram.bins().getLast().to()).isGreaterThan(Collections.max(seconds));
    }
}
