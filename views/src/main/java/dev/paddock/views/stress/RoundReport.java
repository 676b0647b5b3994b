package dev.paddock.views.stress;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.latency.Histogram;
import dev.paddock.model.latency.LatencyFigure;
import dev.paddock.model.latency.LatencySummary;
import dev.paddock.model.latency.StressRound;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A round reduced to what is drawn. It is worked out in the background, because a round may hold a million samples.
 *
 * @param summary null, like the histogram, until the first sample
 * @param figures the tail first, because the table may be too short for every row
 * @param failures a line for each of the first few causes
 */
public record RoundReport(
        int number,
        int sent,
        int planned,
        int failed,
        @Nullable Histogram histogram,
        @Nullable LatencySummary summary,
        List<LatencyFigure> figures,
        String failures) {

    private static final int MAX_CAUSES = 3;

    static RoundReport of(StressRound round) {
        String failures = round.samples().stream()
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
                .map(cause -> cause.getValue() + " × " + cause.getKey())
                .collect(joining("\n"));
        return new RoundReport(
                round.number(),
                round.requests(),
                round.planned(),
                round.failed(),
                Histogram.of(round.samples()).orElse(null),
                round.summary().orElse(null),
                LatencyFigure.of(round).reversed(),
                (round.disagreement().orElse("") + "\n" + failures).strip());
    }

    String title() {
        return "Stress round " + number + " · " + sent + (planned == StressRound.UNKNOWN ? "" : " of " + planned)
                + " · " + failed + " failed";
    }

    String requests() {
        return sent == planned || planned == StressRound.UNKNOWN ? String.valueOf(sent) : sent + " of " + planned;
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
