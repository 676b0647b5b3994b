package dev.paddock.model.pages;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes what Paddock ran as a page's log, in the platform's words, so that {@link PageTimeline} reads it back. */
public final class PageLog {
    private PageLog() {}

    /** @param runs every one, the oldest first */
    public static List<String> of(
            SubmissionId id,
            List<Run> runs,
            List<LogLine> log,
            List<StressRound> rounds,
            List<HistoryEntry> history,
            Instant now) {
        Map<String, List<LogLine>> byStage = log.stream()
                .collect(Collectors.groupingBy(
                        line -> line.run() + " " + line.stage(), LinkedHashMap::new, Collectors.toList()));
        var out = new ArrayList<String>();
        for (Run run : runs) {
            out.add("run pipeline %s");
            for (StageRun stage : run.stages()) {
                if (stage.startedAt() != null) {
                    out.add("Running pipeline stage " + stage.name());
                    requireNonNullElse(byStage.remove(run.id() + " " + stage.name()), List.<LogLine>of())
                            .forEach(line -> out.add(text(line)));
                    end(run, stage, now).ifPresent(out::add);
                }
            }
        }
        byStage.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(LogLine::sequence))
                .forEach(line -> out.add(text(line)));
        rounds.forEach(round -> add(round, out));
        history.stream()
                .filter(entry -> entry.type().changesStatus())
                .forEach(entry ->
                        out.add(id + " status is now " + entry.event() + " due to " + oneLine(entry.reason())));
        return out;
    }

    /** A line that would read as one of the platform's own is set off, so that it stays text. */
    private static String text(LogLine line) {
        String text = oneLine(line.message());
        LogEvent.Type kind = LogEvent.of(text).kind();
        return (kind == LogEvent.Type.OTHER || kind == LogEvent.Type.OUTPUT || kind == LogEvent.Type.MENTION)
                        && !text.strip().equalsIgnoreCase(Page.MARKER)
                ? text
                : "> " + text;
    }

    private static Optional<String> end(Run run, StageRun stage, Instant now) {
        return switch (stage.state()) {
            case DONE ->
                Optional.of("Pipeline stage " + stage.name() + " completed in "
                        + Units.plain(stage.duration(now).orElseThrow().toMillis() / 1000.0)
                                .toPlainString() + "s");
            case FAILED ->
                Optional.of("clean up pipeline due to error="
                        + (run.problem() == null ? "" : oneLine(run.problem().cause())));
            default -> Optional.empty();
        };
    }

    private static void add(StressRound round, List<String> out) {
        for (Sample sample : round.samples()) {
            if (sample.error() != null) {
                out.add("> " + oneLine(sample.error()));
            }
            out.add("Received " + (sample.ok() ? "healthy" : "unhealthy") + " response to inference request"
                    + (sample.httpStatus() == null ? "" : " with status code " + sample.httpStatus()) + " in "
                    + Units.plain(requireNonNull(sample.latencySeconds())).toPlainString() + "s");
        }
        round.summary().ifPresent(figures -> {
            out.add(round.requests() + " requests");
            out.add(round.failed() + " failed requests");
            figures.percentiles()
                    .forEach((rank, seconds) -> out.add(
                            rank + "th percentile: " + Units.plain(seconds).toPlainString()));
            out.add("mean time: " + Units.plain(figures.mean()).toPlainString());
        });
    }

    private static String oneLine(String text) {
        return text.replace('\n', ' ').replace('\r', ' ');
    }
}
