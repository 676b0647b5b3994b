package dev.paddock.model.submission;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Profile;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A submission with what is happening to it: all that a table row, a button or a command needs.
 *
 * @param runs its latest run that takes compute, every run since, and any earlier one that is still open
 * @param p50Seconds of its latest complete stress round with one request at a time and no failure
 * @param readOnly whether its target is, so that nothing may be done to it
 * @param gpus how many its server holds now
 * @param measured its latest complete profile
 * @param rating from people's votes, or else as an imported page reports it
 */
public record SubmissionState(
        Submission submission,
        List<Run> runs,
        @Nullable Double p50Seconds,
        @Nullable Rating rating,
        @Nullable SafetyScore safety,
        @Nullable Profile measured,
        boolean readOnly,
        RankingRule ranking,
        List<Membership> endpoints,
        List<String> tags,
        int gpus) {
    public SubmissionState {
        runs = List.copyOf(runs);
    }

    /** One that has no endpoint, no tag and no GPU. */
    public SubmissionState(
            Submission submission,
            List<Run> runs,
            @Nullable Double p50Seconds,
            @Nullable Rating rating,
            @Nullable SafetyScore safety,
            @Nullable Profile measured,
            boolean readOnly,
            RankingRule ranking) {
        this(submission, runs, p50Seconds, rating, safety, measured, readOnly, ranking, List.of(), List.of(), 0);
    }

    /** Why removing it, and those others, would cut an endpoint's callers off, if it would. */
    public Optional<Problem> neededByCallers(Collection<SubmissionId> alsoLeaving) {
        return endpoints.stream()
                .filter(place -> place.isLast(alsoLeaving))
                .findFirst()
                .map(place -> place.refusal(id()));
    }

    public SubmissionId id() {
        return submission.id();
    }

    /** Null for none. A server's GPUs are shown once, with the first submission on it. */
    public @Nullable String describeGpus() {
        if (gpus == 0) {
            return null;
        }
        return requireNonNull(submission.deployment()).users().indexOf(id()) > 0 ? "shared" : String.valueOf(gpus);
    }

    /** The first of those on each deployment, for whatever concerns a server and not a version. */
    public static List<SubmissionState> onePerServer(List<SubmissionState> states) {
        var seen = new HashSet<DeploymentName>();
        return states.stream()
                .filter(state -> seen.add(state.submission().deploymentName()))
                .toList();
    }

    public @Nullable String ineligibleReason(long battles) {
        return submission.ineligibleReason(battles, ranking);
    }

    /** The run in hand or next in line, unless that only follows up. */
    public Optional<Run> openRun() {
        return runs.stream()
                .filter(run -> run.state().open() && !run.kind().followsUp())
                .findFirst();
    }

    /** The open runs that measure it, in their order. */
    public List<Run> followUps() {
        return runs.stream()
                .filter(run -> run.state().open() && run.kind().followsUp())
                .toList();
    }

    public List<Run> followUps(RunKind kind) {
        return followUps().stream().filter(run -> run.kind().equals(kind)).toList();
    }

    /** The run in hand or next in line, of any kind. */
    public Optional<Run> nextRun() {
        return runs.stream().filter(run -> run.state().open()).findFirst();
    }

    public Optional<Run> latest(RunKind kind) {
        return runs.reversed().stream().filter(run -> run.kind().equals(kind)).findFirst();
    }

    /** The open run, if it is held up or backing off. */
    public Optional<Run> stalledRun() {
        return openRun().filter(run -> run.shownState().held() || run.state() == RunState.RETRYING);
    }

    /** Whether its status will not change without a person. */
    public boolean settled() {
        return openRun().filter(run -> run.state() != RunState.BLOCKED).isEmpty();
    }

    /** Whether nothing at all will happen to it without a person. */
    public boolean idle() {
        return nextRun().filter(run -> run.state() != RunState.BLOCKED).isEmpty();
    }

    public Run lastDeployment() {
        return runs.stream().filter(run -> run.kind().takesCompute()).toList().getLast();
    }

    public boolean hasOpen(RunKind kind) {
        return runs.stream()
                .anyMatch(run -> run.kind().equals(kind) && run.state().open());
    }

    /** Whether a teardown or a deactivation is under way. */
    public boolean leaving() {
        return hasOpen(Lifecycle.TEARDOWN.kind()) || hasOpen(Lifecycle.DEACTIVATE.kind());
    }

    /** Those of the latest deployment, of the latest follow-up of each kind, and of the latest other run. */
    public List<StageRun> stages() {
        if (submission.imported()) {
            return runs.stream().flatMap(run -> run.stages().stream()).toList();
        }
        Run last = runs.stream().filter(run -> !run.kind().followsUp()).toList().getLast();
        Stream<Run> measured =
                runs.stream().map(Run::kind).filter(RunKind::followsUp).flatMap(kind -> latest(kind).stream());
        return Stream.concat(Stream.of(lastDeployment(), last), measured)
                .distinct()
                .sorted(Comparator.comparingLong(Run::id))
                .flatMap(run -> run.stages().stream())
                .toList();
    }

    /** What needs attention now: a stalled run comes before an old failure. */
    public Optional<Problem> problem() {
        return openRun().map(Run::problem).or(() -> Optional.ofNullable(submission.problem()));
    }

    /** The latest run that failed, unless one of its kind has come since. */
    public Optional<Run> failedRun() {
        return runs.reversed().stream()
                .filter(run -> run.state() == RunState.FAILED
                        && (submission.imported() || latest(run.kind()).equals(Optional.of(run))))
                .findFirst();
    }

    /** The family-friendly score, measured or reported. */
    public Optional<Double> safetyShare() {
        return Optional.ofNullable(safety).map(SafetyScore::share).or(() -> reported(Reported.SCORE));
    }

    public Optional<Double> safetyError() {
        return Optional.ofNullable(safety).map(SafetyScore::standardError).or(() -> reported(Reported.SCORE_ERROR));
    }

    /** Measured or reported. */
    public Optional<Profile> profile() {
        Reported page = submission.reported();
        return page == null
                ? Optional.ofNullable(measured)
                : Profile.reported(page.value("latencies"), page.dict("gpu_counts"));
    }

    /** The platform's {@code throughput_3p7s}, in requests a second. */
    public Optional<Double> throughput() {
        return reported("throughput_3p7s")
                .or(() -> profile().flatMap(known -> known.throughputAt(LoadPlan.BUDGET_SECONDS)));
    }

    /** Whether requests can be sent to it. */
    public boolean serving() {
        return submission.deployed()
                && runs.stream()
                        .noneMatch(run -> run.state().open()
                                && !Lifecycle.SCALE.isKindOf(run)
                                && !run.kind().followsUp());
    }

    /** The stage in a few words, such as "Stress 18/30"; empty when there is nothing to tell. */
    public Optional<String> activity() {
        return nextRun()
                .or(() -> failedRun()
                        .filter(_ -> submission.status() == Status.FAILED)
                        .or(this::cancelledDeployment))
                .flatMap(run -> run.currentStage().map(stage -> {
                    if (run.shownState() != RunState.RUNNING) {
                        return stage.title() + " " + Units.word(run.shownState());
                    }
                    return stage.progress() == null
                            ? stage.title()
                            : stage.title() + " " + stage.progress().describe();
                }));
    }

    private Optional<Run> cancelledDeployment() {
        return submission.status() == Status.FAILED && !submission.imported()
                ? Optional.of(lastDeployment())
                : Optional.empty();
    }

    private Optional<Double> reported(String key) {
        return Optional.ofNullable(submission.reported()).flatMap(page -> page.number(key));
    }
}
