package dev.paddock.model.run;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A submission with what is happening to it: all that a table row, a button or a command needs.
 *
 * @param runs its latest run that takes compute, every run since, and any earlier one that is still open
 * @param p50Seconds of its latest complete stress round with one request at a time and no failure
 */
public record SubmissionState(
        Submission submission, List<Run> runs, @Nullable Double p50Seconds) {
    public SubmissionState {
        runs = List.copyOf(runs);
    }

    public SubmissionId id() {
        return submission.id();
    }

    /** The run in hand or next in line. */
    public Optional<Run> openRun() {
        return runs.stream().filter(run -> run.state().open()).findFirst();
    }

    /** The open run, if it is waiting out a setback. */
    public Optional<Run> stalledRun() {
        return openRun().filter(run -> run.shownState().held() || run.state() == RunState.RETRYING);
    }

    /** Whether nothing more will happen to it without a person. */
    public boolean settled() {
        return openRun().filter(run -> run.state() != RunState.BLOCKED).isEmpty();
    }

    public Run lastDeployment() {
        return runs.stream().filter(run -> run.kind().takesCompute()).toList().getLast();
    }

    public boolean hasOpen(RunKind kind) {
        return runs.stream().anyMatch(run -> run.kind() == kind && run.state().open());
    }

    /** Whether a teardown or a deactivation is under way. */
    public boolean leaving() {
        return hasOpen(RunKind.TEARDOWN) || hasOpen(RunKind.DEACTIVATE);
    }

    /** Those of the latest deployment, then those of the latest run if that is another. */
    public List<StageRun> stages() {
        return Stream.of(lastDeployment(), runs.getLast())
                .distinct()
                .flatMap(run -> run.stages().stream())
                .toList();
    }

    /** What needs attention now: a stalled run comes before an old failure. */
    public Optional<Problem> problem() {
        return openRun().map(Run::problem).or(() -> Optional.ofNullable(submission.problem()));
    }

    /** Whether requests can be sent to it. */
    public boolean serving() {
        return submission.status() == Status.DEPLOYED
                && runs.stream().noneMatch(run -> run.state().open() && run.kind() != RunKind.SCALE);
    }

    /** The stage in a few words, such as "Stress 18/30"; empty when there is nothing to tell. */
    public Optional<String> activity() {
        Optional<Run> failed = Optional.of(lastDeployment()).filter(_ -> submission.status() == Status.FAILED);
        return openRun()
                .or(() -> failed)
                .flatMap(run -> run.currentStage().map(stage -> {
                    if (run.shownState() != RunState.RUNNING) {
                        return stage.title() + " " + Units.word(run.shownState());
                    }
                    return stage.progress() == null
                            ? stage.title()
                            : stage.title() + " " + stage.progress().describe();
                }));
    }
}
