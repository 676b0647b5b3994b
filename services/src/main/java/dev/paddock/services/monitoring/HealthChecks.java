package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.Health;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.monitoring.ServerCheck.Finding;
import dev.paddock.services.monitoring.alerts.AlertTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides from looks at their servers whether deployed models answer, and records it. */
public final class HealthChecks {
    /** One lost request or one restarting pod is no outage. */
    static final int FAILURES_IN_A_ROW = 3;

    /** For a real completion, which costs the server something. */
    private static final Duration COMPLETION_INTERVAL = Duration.ofSeconds(30);

    private final Store store;
    private final ServerCheck server;

    public HealthChecks(Store store, Targets targets) {
        this.store = store;
        this.server = new ServerCheck(store, targets);
    }

    /**
     * For a command that is about to show or act on it. Where an engine monitors its target, that engine's verdict stands.
     *
     * @return its state afterwards
     */
    public SubmissionState check(SubmissionId id) {
        Optional.of(state(id)).filter(this::checkable).ifPresent(state -> checkOnce(state, true));
        return state(id);
    }

    /** The same for every model on this computer, which needs no network. */
    public void checkLocal() {
        var _ = serving().stream()
                .filter(state -> state.submission().targetId().isLocal())
                .gather(Gatherers.mapConcurrent(64, state -> {
                    checkOnce(state, completionDue(state.submission()));
                    return state;
                }))
                .toList();
    }

    /** Those that this computer can check, one for each server. */
    List<SubmissionState> serving() {
        return SubmissionState.onePerServer(store.read(tx -> new SubmissionSearch(tx).active()).stream()
                .filter(this::checkable)
                .toList());
    }

    boolean completionDue(Submission submission) {
        Health health = submission.health();
        return health.problem() != null
                || health.failedChecks() > 0
                || health.answeredAt() == null
                || health.answeredAt().isBefore(store.now().minus(COMPLETION_INTERVAL));
    }

    /**
     * One look, by the engine that monitors the target.
     *
     * @return false if the target is out of this computer's reach, which says nothing about the model
     */
    boolean checkAs(String engine, SubmissionState state) {
        Optional<Finding> finding = server.look(state.submission(), completionDue(state.submission()), true);
        finding.ifPresent(found -> record(state, found, engine));
        return finding.isPresent();
    }

    /** No later look is coming, so a failure is looked at again straight away. That a process is gone needs no owner's word. */
    private void checkOnce(SubmissionState state, boolean thorough) {
        Submission submission = state.submission();
        Optional<Finding> finding = server.look(submission, thorough, false);
        boolean gone = finding.filter(found -> found.problem() != null && found.certain())
                .isPresent();
        if (!gone
                && store.read(tx -> new MonitorTable(tx).owner(submission.target()))
                        .isPresent()) {
            finding.map(Finding::endpoint)
                    .ifPresent(
                            _ -> store.update(tx -> new DeploymentTable(tx).setAnswered(submission.deploymentName())));
            return;
        }
        for (int looks = 1;
                looks < FAILURES_IN_A_ROW
                        && !submission.notAnswering()
                        && finding.filter(found -> !found.certain()).isPresent();
                looks++) {
            finding = server.look(submission, thorough, false);
        }
        finding.ifPresent(found -> record(state, new Finding(found.problem(), true, found.endpoint()), null));
    }

    private boolean checkable(SubmissionState state) {
        return state.serving()
                && state.submission().unreadable() == null
                && state.submission().targetId().reachableFrom(store.localTarget());
    }

    private SubmissionState state(SubmissionId id) {
        return store.read(tx -> new SubmissionSearch(tx).state(id));
    }

    /** @param engine null for a command */
    private void record(SubmissionState before, Finding finding, @Nullable String engine) {
        Health known = before.submission().health();
        if (finding.endpoint() == null && next(known, finding, store.now()).equals(known)) {
            return;
        }
        Journal journal = Journal.of(before.id(), store, null);
        journal.update(tx -> {
            // An action, or another owner, may have come between the look and this write.
            SubmissionState now = new SubmissionSearch(tx).state(before.id());
            if (!now.serving()
                    || !now.lastDeployment().equals(before.lastDeployment())
                    || (engine != null
                            && !new MonitorTable(tx)
                                    .owner(now.submission().target())
                                    .equals(Optional.of(engine)))) {
                return;
            }
            Deployment deployment = requireNonNull(now.submission().deployment());
            Health health = next(deployment.health(), finding, tx.now());
            var deployments = new DeploymentTable(tx);
            // KServe's address changes when its service is made private, or its domain changes.
            if (finding.endpoint() != null && !finding.endpoint().equals(deployment.endpoint())) {
                deployments.setServing(deployment.name(), finding.endpoint());
            }
            deployments.setHealth(deployment, health);
            if ((health.problem() == null) != (deployment.health().problem() == null)) {
                announce(tx, journal, now.submission(), health.problem());
            }
        });
    }

    private static Health next(Health health, Finding finding, Instant now) {
        if (finding.problem() == null) {
            return new Health(finding.endpoint() == null ? health.answeredAt() : now, 0, null);
        }
        int failed = Math.min(health.failedChecks() + 1, FAILURES_IN_A_ROW);
        return new Health(
                health.answeredAt(),
                failed,
                health.problem() == null && (finding.certain() || failed == FAILURES_IN_A_ROW)
                        ? finding.problem()
                        : health.problem());
    }

    private static void announce(Transaction tx, Journal journal, Submission submission, @Nullable Problem problem) {
        for (SubmissionId user : Stream.concat(Stream.of(submission.id()), submission.sharesWith().stream())
                .toList()) {
            new EventTable(tx)
                    .add(
                            user,
                            submission.target(),
                            HistoryEntry.ENGINE,
                            problem == null ? Event.of(EventType.ANSWERING) : Event.of(EventType.NOT_ANSWERING),
                            problem == null ? "the server recovered" : problem.cause());
            journal.about(user)
                    .log(
                            tx,
                            problem == null ? LogLine.Level.INFO : LogLine.Level.ERROR,
                            problem == null ? "The server is answering again" : problem.toString());
        }
        AlertScope scope = AlertScope.of(submission.deploymentKey());
        if (problem == null) {
            new AlertTable(tx).resolve(AlertRule.NOT_ANSWERING, scope);
        } else {
            new AlertTable(tx)
                    .fire(AlertRule.NOT_ANSWERING, scope, submission.id(), namingSharers(problem, submission));
        }
    }

    /** An alert is the deployment's, so it says who else is behind it. */
    static Problem namingSharers(Problem problem, Submission submission) {
        List<SubmissionId> users = requireNonNull(submission.deployment()).users();
        return users.size() < 2
                ? problem
                : new Problem(
                        problem.cause() + " It serves " + Sentences.list(users) + ".",
                        problem.nextStep(),
                        problem.lastOutput());
    }
}
