package dev.paddock.model.overview;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.load.LatencySummary;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.StageKind;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How long the stages of earlier deployments took. */
public record StageDurations(List<Past> runs) {
    private static final int ENOUGH = 3;
    private static final int STUCK_FACTOR = 3;
    private static final Duration STUCK_MARGIN = Duration.ofMinutes(2);

    /** A stage that is past this is doing real work, and is not compared with those that found their weights ready. */
    private static final Duration INSTANT = Duration.ofSeconds(5);

    /** @param stages by name */
    public record Past(String target, String quantization, long parameters, Map<String, Duration> stages) {
        /** The same target and quantization, and within a factor of two in size if that is known yet. */
        boolean resembles(Submission submission) {
            ModelFacts facts = submission.facts();
            return target.equals(submission.target())
                    && quantization.equals(submission.spec().quantization())
                    && (facts == null
                            || (parameters <= 2 * facts.parameters() && facts.parameters() <= 2 * parameters));
        }
    }

    public Overview.Pipeline pipeline(SubmissionState state, Instant now) {
        Optional<Run> deploying = state.openRun().filter(run -> run.kind().takesCompute());
        return new Overview.Pipeline(
                state,
                deploying
                        .flatMap(run -> remaining(state.submission(), run, now))
                        .orElse(null),
                deploying.flatMap(run -> stuck(state.submission(), run, now)).isPresent());
    }

    /** Empty with too few similar runs, and for a run that is held up or stuck. */
    public Optional<Duration> remaining(Submission submission, Run run, Instant now) {
        if (run.shownState() != RunState.RUNNING || stuck(submission, run, now).isPresent()) {
            return Optional.empty();
        }
        Duration left = Duration.ZERO;
        for (StageRun stage : run.stages().stream()
                .filter(each -> each.state() != RunState.DONE)
                .toList()) {
            Duration spent = stage.duration(now).orElse(Duration.ZERO);
            Optional<Duration> usual = usual(submission, stage, spent, 0.5);
            if (usual.isEmpty()) {
                return Optional.empty();
            }
            left = left.plus(Collections.max(List.of(Duration.ZERO, usual.get().minus(spent))));
        }
        return Optional.of(left);
    }

    /** Why it seems stuck: its stage has taken three times as long as nine in ten similar ones, and two minutes more. */
    public Optional<String> stuck(Submission submission, Run run, Instant now) {
        return run.currentStage()
                .filter(_ -> run.shownState() == RunState.RUNNING)
                .flatMap(stage -> {
                    Duration spent = stage.duration(now).orElse(Duration.ZERO);
                    return usual(submission, stage, spent, 0.9)
                            .filter(slow -> spent.compareTo(
                                            slow.multipliedBy(STUCK_FACTOR).plus(STUCK_MARGIN))
                                    > 0)
                            .map(slow -> stage.title() + " has taken " + Units.duration(spent)
                                    + ", and nine in ten similar runs needed at most " + Units.duration(slow) + ".");
                });
    }

    private Optional<Duration> usual(Submission submission, StageRun stage, Duration spent, double share) {
        boolean uploading =
                StageKind.named(stage.name()).equals(Optional.of(StageKind.UPLOAD)) && spent.compareTo(INSTANT) > 0;
        double[] millis = runs.stream()
                .filter(past -> past.resembles(submission))
                .flatMap(past -> Stream.ofNullable(past.stages().get(stage.name())))
                .filter(took -> !uploading || took.compareTo(INSTANT) > 0)
                .mapToDouble(Duration::toMillis)
                .sorted()
                .toArray();
        return millis.length < ENOUGH
                ? Optional.empty()
                : Optional.of(Duration.ofMillis(Math.round(LatencySummary.quantile(millis, share))));
    }
}
