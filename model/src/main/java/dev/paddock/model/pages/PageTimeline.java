package dev.paddock.model.pages;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Status;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.TerminalText;
import dev.paddock.model.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a page's log tells of its own submission: its runs, stress rounds and statuses, and every line in its place. */
public final class PageTimeline {
    private static final int MAX_CAUSE_LENGTH = 400;
    /** Read from a page, and never run. */
    private static final RunKind IMPORTED = new RunKind("imported", RunKind.Purpose.MAINTAIN);

    private static final int MAX_STAGES = 1000;
    private static final Pattern DUE_TO = Pattern.compile(" due to ");

    private final SubmissionId id;
    private final List<LogLine> lines = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private final List<HistoryEntry> history = new ArrayList<>();
    private final Rounds rounds = new Rounds();
    private final List<StageRun> stages = new ArrayList<>();
    private @Nullable String openStage;
    private int stagesSeen;

    /** The last line of the platform's own that says something and is no event, if it was the line before. */
    private String remark = "";

    private PageTimeline(SubmissionId id) {
        this.id = id;
    }

    /** Runs are numbered from 0, and lines refer to them by that number. */
    static PageTimeline of(SubmissionId id, List<String> log) {
        var timeline = new PageTimeline(id);
        List<LogEvent> events = IntStream.range(0, log.size())
                .mapToObj(i -> i < log.size() - 1
                        ? LogEvent.of(log.get(i))
                        : LogEvent.of(log.get(i)).atTheEnd())
                .toList();
        List<@Nullable String> owners = Attribution.of(id, events);
        for (int i = 0; i < log.size(); i++) {
            timeline.read(log.get(i), events.get(i), owners.get(i));
        }
        timeline.endRun(null);
        return timeline;
    }

    public List<LogLine> lines() {
        return lines;
    }

    public List<Run> runs() {
        return runs;
    }

    public List<HistoryEntry> history() {
        return history;
    }

    public List<StressRound> rounds() {
        return rounds.all();
    }

    private void read(String text, LogEvent event, @Nullable String owner) {
        LogLine before = lines.isEmpty() ? null : lines.getLast();
        if (event.kind() == LogEvent.Type.OTHER
                && before != null
                && !before.source().equals(LogLine.ENGINE)
                && TerminalText.isRedraw(text)) {
            // A job's progress bar comes on lines of its own, without the job's name.
            lines.add(new LogLine(
                    lines.size() + 1L,
                    null,
                    LogLine.Level.INFO,
                    before.run(),
                    before.stage(),
                    before.source(),
                    text,
                    before.about()));
            return;
        }
        if (owner == null) {
            begin(event);
        }
        boolean inRun = owner == null && (openStage != null || !stages.isEmpty());
        lines.add(new LogLine(
                lines.size() + 1L,
                null,
                level(event, text),
                inRun ? Long.valueOf(runs.size()) : null,
                owner == null ? openStage : null,
                event.kind() == LogEvent.Type.OUTPUT ? event.subject() : LogLine.ENGINE,
                text,
                owner));
        if (owner == null) {
            finish(event);
            remark = event.kind() == LogEvent.Type.OTHER && !lines.getLast().noise() ? text : "";
        }
    }

    /** What must hold before the event's own line is placed. */
    private void begin(LogEvent event) {
        switch (event.kind()) {
            case RUN_START, TEARDOWN -> endRun(null);
            case STAGE_START -> {
                if (++stagesSeen > MAX_STAGES) {
                    throw new BadInputException("has more than the limit of " + Units.count(MAX_STAGES, "stage")
                            + ". Is it one submission's page?");
                }
                endStage(RunState.UNFINISHED, null);
                openStage = event.subject();
            }
            case STATUS -> {
                if (openStage == null) {
                    endRun(null);
                }
                String[] parts = DUE_TO.split(event.detail(), 2);
                String word = parts[0].toLowerCase(Locale.ROOT);
                EventType type = Stream.of(Status.values())
                        .filter(status -> Units.word(status).equals(word))
                        .map(Status::eventType)
                        .findFirst()
                        .orElse(EventType.OTHER);
                var entry = new HistoryEntry(null, "platform", type, word, parts.length > 1 ? parts[1] : "");
                if (history.isEmpty() || !history.getLast().equals(entry)) {
                    history.add(entry);
                }
            }
            default -> {}
        }
    }

    private void finish(LogEvent event) {
        if (event.kind() == LogEvent.Type.STAGE_END) {
            openStage = event.subject();
            endStage(RunState.DONE, Double.valueOf(event.detail()));
        } else if (event.kind() == LogEvent.Type.FAILURE) {
            endStage(RunState.FAILED, null);
            endRun(new Problem(
                    Sentences.of(event.detail(), MAX_CAUSE_LENGTH),
                    "The log has the whole error. Resubmit to deploy its configuration here."));
        } else if (event.ofStress()) {
            rounds.add(event, remark);
        }
    }

    private void endStage(RunState state, @Nullable Double seconds) {
        if (openStage != null) {
            stages.add(PageStages.reported(stages.size(), openStage, state, seconds));
            openStage = null;
            rounds.end();
        }
    }

    private void endRun(@Nullable Problem problem) {
        endStage(RunState.UNFINISHED, null);
        rounds.end();
        if (!stages.isEmpty()) {
            runs.add(new Run(
                    runs.size(),
                    id,
                    TargetId.IMPORTED,
                    IMPORTED,
                    problem == null ? stages.getLast().state() : RunState.FAILED,
                    "platform",
                    "",
                    problem,
                    stages));
            stages.clear();
        }
    }

    private static LogLine.Level level(LogEvent event, String text) {
        return switch (event.kind()) {
            case FAILURE -> LogLine.Level.ERROR;
            case UNHEALTHY -> LogLine.Level.WARN;
            default -> LogLine.Level.of(text);
        };
    }
}
