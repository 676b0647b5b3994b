package dev.paddock.model.overview;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.problem.Remedy;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.setup.ClusterReport;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that needs a person.
 *
 * @param state null for what belongs to no submission
 * @param owner the developer of the submission that it is about
 * @param alert null unless one is open about it
 */
public record Attention(
        Reason kind,
        String target,
        @Nullable SubmissionState state,
        Problem problem,
        Remedy remedy,
        @Nullable Alert alert,
        @Nullable String owner) {
    /** The worst first: what users feel, then what costs money, then what only waits. */
    public enum Reason {
        NOT_ANSWERING("not answering"),
        CRITICAL_ALERT("alert"),
        TEARDOWN_UNCONFIRMED("teardown unconfirmed"),
        ORPHANED_GPUS("GPUs held by nothing"),
        ALERT("alert"),
        BLOCKED("blocked"),
        NO_ENGINE("no engine"),
        STUCK("stuck"),
        FAILED("failed");

        private final String title;

        Reason(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }
    }

    /** @param unattended whether no living engine would take its open run */
    public static Optional<Attention> of(
            SubmissionState state, boolean unattended, StageDurations durations, Instant now) {
        Submission submission = state.submission();
        Run run = state.nextRun().orElse(null);
        if (run != null
                && run.shownState() == RunState.BLOCKED
                && run.problem() != null
                && !run.kind().followsUp()) {
            return about(
                    state,
                    run.kind().takesCompute() || Lifecycle.SCALE.isKindOf(run)
                            ? Reason.BLOCKED
                            : Reason.TEARDOWN_UNCONFIRMED,
                    run.problem(),
                    Remedy.RETRY);
        }
        if (submission.notAnswering() && state.serving()) {
            return about(state, Reason.NOT_ANSWERING, requireNonNull(submission.problem()), Remedy.REACTIVATE);
        }
        if (unattended) {
            return about(
                    state,
                    Reason.NO_ENGINE,
                    new Problem(
                            "No living engine works on " + submission.target() + ".",
                            "Open Paddock, or run `paddock engine`, on a computer that can reach it."),
                    Remedy.SEE_ENGINES);
        }
        if (run != null && run.kind().takesCompute()) {
            return durations
                    .stuck(submission, run, now)
                    .flatMap(why -> about(
                            state,
                            Reason.STUCK,
                            new Problem(
                                    why,
                                    "Read its log. Cancelling frees its compute, and Retry then goes on from that stage."),
                            Remedy.CANCEL));
        }
        Problem problem = submission.problem();
        return submission.status() == Status.FAILED
                        && problem != null
                        && !state.leaving()
                        && state.lastDeployment().state() == RunState.FAILED
                ? about(
                        state,
                        Reason.FAILED,
                        problem,
                        problem.nextStep().toLowerCase(Locale.ROOT).matches("(?!.*retry).*resubmit.*")
                                ? Remedy.RESUBMIT
                                : Remedy.RETRY)
                : Optional.empty();
    }

    /** Empty unless a pod of one of its orphans holds GPUs. */
    public static Optional<Attention> of(ClusterReport report) {
        Set<String> orphans =
                report.orphans().stream().map(Inventory.Resource::name).collect(Collectors.toSet());
        List<Inventory.Holder> pods = report.holders().stream()
                .map(ClusterReport.Holding::pod)
                .filter(pod -> orphans.contains(pod.workload()))
                .toList();
        return pods.isEmpty()
                ? Optional.empty()
                : Optional.of(new Attention(
                        Reason.ORPHANED_GPUS,
                        report.target(),
                        null,
                        new Problem(
                                "No record refers to "
                                        + pods.stream()
                                                .map(Inventory.Holder::workload)
                                                .distinct()
                                                .collect(joining(", "))
                                        + ", with "
                                        + Units.count(
                                                pods.stream()
                                                        .mapToInt(Inventory.Holder::gpus)
                                                        .sum(),
                                                "GPU") + ".",
                                "Clean up the orphans on the Cluster screen."),
                        Remedy.CLEAN_UP,
                        null,
                        null));
    }

    /** Adds the open alerts. An owned model's outage is among both, and is shown once. What is silenced is left out. */
    public static List<Attention> withAlerts(List<Attention> items, List<Alert> alerts, List<SubmissionState> active) {
        Map<SubmissionId, Alert> outages = alerts.stream()
                .filter(alert -> alert.rule() == AlertRule.NOT_ANSWERING && alert.submission() != null)
                .collect(Collectors.toMap(alert -> requireNonNull(alert.submission()), alert -> alert));
        List<Attention> joined = items.stream()
                .map(item -> item.kind != Reason.NOT_ANSWERING
                        ? item
                        : new Attention(
                                item.kind,
                                item.target,
                                item.state,
                                item.problem,
                                item.remedy,
                                outages.get(requireNonNull(item.state).id()),
                                item.owner))
                .toList();
        return Stream.concat(
                        joined.stream(),
                        alerts.stream()
                                .filter(alert -> joined.stream().noneMatch(item -> alert.equals(item.alert)))
                                .map(alert -> new Attention(
                                        alert.rule().critical() ? Reason.CRITICAL_ALERT : Reason.ALERT,
                                        alert.scope().target(),
                                        null,
                                        alert.problem(),
                                        alert.remedy(),
                                        alert,
                                        ownerOf(alert, active))))
                .filter(item -> item.alert == null || item.alert.state() != Alert.State.SILENCED)
                .sorted(Comparator.comparing(Attention::kind))
                .toList();
    }

    public String subject() {
        return state != null
                ? state.id().toString()
                : alert != null ? alert.scope().name() : target;
    }

    /** When the trouble began, as far as the records tell. */
    public Optional<Instant> since() {
        if (alert != null) {
            return Optional.of(alert.since());
        }
        if (state == null) {
            return Optional.empty();
        }
        if (kind == Reason.NOT_ANSWERING) {
            return Optional.ofNullable(state.submission().health().answeredAt());
        }
        return state.nextRun()
                .or(state::failedRun)
                .flatMap(Run::currentStage)
                .map(stage -> stage.finishedAt() != null ? stage.finishedAt() : stage.startedAt())
                .or(() -> state.submission().submittedAt());
    }

    /** It stays the same while this trouble lasts, and differs when the same trouble comes back. */
    public String key() {
        return kind + " " + target + " " + subject() + " " + occasion();
    }

    /** Orphans are in no record, so their return could not be told from their staying. */
    public boolean dismissible() {
        return kind != Reason.ORPHANED_GPUS;
    }

    /** The trouble in a word or two. */
    public String title() {
        return alert == null ? kind.title() : alert.rule().title();
    }

    private static @Nullable String ownerOf(Alert alert, List<SubmissionState> active) {
        return active.stream()
                .filter(state -> state.id().equals(alert.submission()))
                .findFirst()
                .map(state -> state.submission().spec().developerUid())
                .orElse(null);
    }

    private static Optional<Attention> about(SubmissionState state, Reason kind, Problem problem, Remedy remedy) {
        return Optional.of(new Attention(
                kind,
                state.submission().target(),
                state,
                problem,
                remedy,
                null,
                state.submission().spec().developerUid()));
    }

    private String occasion() {
        if (alert != null) {
            return String.valueOf(alert.id());
        }
        if (state == null) {
            return "";
        }
        return switch (kind) {
            case NOT_ANSWERING -> since().map(Instant::toString).orElse("");
            // The run that cleans up after it is no new trouble.
            case FAILED -> String.valueOf(state.lastDeployment().id());
            default ->
                state.nextRun()
                        .map(run -> run.id() + " "
                                + run.currentStage().map(StageRun::name).orElse(""))
                        .orElse("");
        };
    }
}
