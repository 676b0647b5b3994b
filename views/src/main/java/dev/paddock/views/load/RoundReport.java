package dev.paddock.views.load;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.load.LatencyFigure;
import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.RoundCharts;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A round reduced to what is drawn. It is worked out in the background, because a round may hold a million samples.
 *
 * @param figures the tail first, because the table may be too short for every row
 * @param notes its warnings, and a line for each of the first few causes of failure
 */
public record RoundReport(
        int number,
        int sent,
        int planned,
        int failed,
        String intensity,
        List<Chart> charts,
        List<LatencyFigure> figures,
        List<Map.Entry<String, String>> load,
        String notes,
        @Nullable Instant lastSent) {
    private static final int MAX_CAUSES = 3;
    private static final int LARGE = 1000;

    public static RoundReport of(StressRound round) {
        Stream<String> failures = round.samples().stream()
                .filter(sample -> !sample.ok())
                .collect(Collectors.groupingBy(
                        sample -> Units.word(sample.outcome())
                                + (sample.latencySeconds() == null ? ", with no time to draw" : "")
                                + (sample.error() == null ? "" : ": " + sample.error()),
                        LinkedHashMap::new,
                        Collectors.counting()))
                .entrySet()
                .stream()
                .limit(MAX_CAUSES)
                .map(cause -> cause.getValue() + " × " + cause.getKey());
        LoadFigures load = LoadFigures.of(round);
        return new RoundReport(
                round.number(),
                round.requests(),
                round.planned(),
                round.failed(),
                round.intensity(),
                RoundCharts.of(round),
                LatencyFigure.of(round).reversed(),
                load.describe().entrySet().stream()
                        .filter(row -> round.complete() || !row.getKey().startsWith("Server's"))
                        .toList(),
                Stream.of(round.disagreement().stream(), load.warnings().stream(), failures)
                        .flatMap(Function.identity())
                        .collect(joining("\n")),
                round.samples().isEmpty() ? null : round.samples().getLast().startedAt());
    }

    /** Whether a round that is still running is worth reading again. Steps that grow with it keep the work in proportion to its size. */
    static boolean outgrown(int shown, int sent) {
        return sent > shown + (shown < LARGE ? 0 : shown / 8);
    }

    public String progress() {
        return Units.number(sent) + (planned == StressRound.UNKNOWN ? "" : " of " + Units.number(planned)) + " · "
                + Units.number(failed) + " failed";
    }

    String requests() {
        return Units.number(sent)
                + (sent == planned || planned == StressRound.UNKNOWN ? "" : "/" + Units.number(planned));
    }

    Badge verdict() {
        if (failed > 0) {
            return new Badge(Icon.FAILED, failed + " failed", Tone.DANGER);
        }
        return sent == planned
                ? new Badge(Icon.DONE, "none", Tone.SUCCESS)
                : new Badge(Icon.QUEUED, "unfinished", Tone.NEUTRAL);
    }
}
