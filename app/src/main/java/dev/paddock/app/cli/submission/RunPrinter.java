package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.Terminal;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.io.Pause;
import dev.paddock.services.logs.Logs;
import dev.paddock.services.submission.Submissions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Prints submissions' new log lines and their byte progress to standard error while an engine works. */
public final class RunPrinter {
    public static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(2);

    private final Terminal terminal;
    private final Submissions submissions;
    private final Logs logs;
    private final boolean named;
    private final Map<SubmissionId, Long> printed = new HashMap<>();
    private final Map<SubmissionId, String> lastProgress = new HashMap<>();
    private Instant nextProgress;

    /**
     * @param known submissions whose earlier lines are not to be printed
     * @param named whether each line starts with its submission's id
     */
    public RunPrinter(Cli cli, List<SubmissionId> known, boolean named) {
        this.terminal = cli.terminal;
        this.submissions = cli.services().submissions();
        this.logs = cli.services().logs();
        this.named = named;
        this.nextProgress = submissions.now().plus(PROGRESS_INTERVAL);
        known.forEach(id -> printed.put(id, logs.logLength(id)));
    }

    /** Returns once all of them are {@code finished}. */
    public List<SubmissionState> follow(Supplier<List<SubmissionState>> current, Predicate<SubmissionState> finished) {
        while (true) {
            List<SubmissionState> states = current.get();
            print(states);
            if (states.stream().allMatch(finished)) {
                return states;
            }
            Pause.of(POLL);
        }
    }

    public void print(List<SubmissionState> states) {
        boolean progressDue = submissions.now().isAfter(nextProgress);
        if (progressDue) {
            nextProgress = submissions.now().plus(PROGRESS_INTERVAL);
        }
        for (SubmissionState state : states) {
            String prefix = named ? state.id() + "  " : "";
            printed.put(
                    state.id(),
                    logs.readLog(
                            state.id(),
                            printed.getOrDefault(state.id(), 0L),
                            line -> terminal.note(prefix + line.format(ZoneId.systemDefault()))));
            if (progressDue) {
                progress(state)
                        .filter(text -> !text.equals(lastProgress.put(state.id(), text)))
                        .ifPresent(text -> terminal.note(prefix + text));
            }
        }
    }

    /** What the log does not show: bytes so far, and waiting for a turn. */
    private static Optional<String> progress(SubmissionState state) {
        if (state.openRun().isEmpty()) {
            return state.activity();
        }
        return state.openRun()
                .flatMap(run -> run.state() == RunState.QUEUED
                        ? Optional.of(
                                state.submission().sharesWith().isEmpty()
                                        ? "Waiting for a free slot (max_parallel_runs)"
                                        : "Waiting for its turn on the server")
                        : run.currentStage()
                                .map(StageRun::progress)
                                .filter(progress -> progress.unit() == Progress.Unit.BYTES || progress.step() != null)
                                .flatMap(_ -> state.activity()));
    }
}
