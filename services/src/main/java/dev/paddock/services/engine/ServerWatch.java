package dev.paddock.services.engine;

import dev.paddock.model.log.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.Outcome;
import dev.paddock.model.run.SetbackException;
import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.HistoryEntry;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.store.Journal;
import dev.paddock.services.store.Store;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Notices when a deployed model stops answering or answers again, and keeps its output coming into the log. */
public final class ServerWatch {
    public static final Duration INTERVAL = Duration.ofSeconds(10);

    /** A look at a cluster's server costs several calls and a real completion. */
    private static final Duration CLUSTER_INTERVAL = Duration.ofSeconds(30);

    private static final String NEXT_STEP = "Reactivate it to start a new server.";

    private final Store store;
    private final Targets targets;

    public ServerWatch(Store store, Targets targets) {
        this.store = store;
        this.targets = targets;
    }

    /** Looks at every deployed model whose turn has come. */
    public void checkAll() {
        Instant recently = store.now().minus(CLUSTER_INTERVAL);
        check(submission -> !submission.onCluster()
                || submission.answeredAt() == null
                || submission.answeredAt().isBefore(recently));
    }

    /** Looks at the models on this computer, which needs no network. */
    public void checkLocal() {
        check(submission -> !submission.onCluster());
    }

    /** @return its state after the look */
    public SubmissionState check(SubmissionId id) {
        SubmissionState before = store.read(tx -> tx.search().state(id));
        if (!before.serving() || !targets.reaches(before.submission().target())) {
            return before;
        }
        Journal journal = Journal.of(id, store, null);
        Problem problem;
        try {
            problem = observe(before.submission(), journal).orElse(null);
        } catch (SetbackException e) {
            if (before.submission().onCluster() && !(e.setback() instanceof Outcome.Failed)) {
                // A cluster that is out of this computer's reach may well be serving.
                return before;
            }
            problem = e.setback().problem();
        }
        if ((problem != null) != before.submission().notAnswering()) {
            record(journal, before, problem);
        }
        return store.read(tx -> tx.search().state(id));
    }

    /** All at once, so that hung ones do not add up. */
    private void check(Predicate<Submission> which) {
        var _ = store.read(tx -> tx.search().active()).stream()
                .filter(state -> state.serving()
                        && targets.reaches(state.submission().target())
                        && which.test(state.submission()))
                .gather(Gatherers.mapConcurrent(64, state -> check(state.id())))
                .toList();
    }

    private static void record(Journal journal, SubmissionState before, @Nullable Problem problem) {
        SubmissionId id = before.id();
        journal.update(tx -> {
            // An action, or another watcher, may have come between the look and this write.
            SubmissionState now = tx.search().state(id);
            if (now.serving()
                    && now.lastDeployment().equals(before.lastDeployment())
                    && now.submission().notAnswering() == before.submission().notAnswering()) {
                tx.submissions().setProblem(id, problem);
                tx.history()
                        .add(
                                id,
                                HistoryEntry.ENGINE,
                                problem == null ? "answering" : "not answering",
                                problem == null ? "the server recovered" : problem.cause());
                journal.log(
                        tx,
                        problem == null ? LogLine.Level.INFO : LogLine.Level.ERROR,
                        problem == null ? "The server is answering again" : problem.toString());
            }
        });
    }

    private Optional<Problem> observe(Submission submission, Journal journal) {
        Target target = targets.named(submission.target());
        var output = new WorkloadLog(journal, target.servers(), submission.id().resourceName());
        boolean local = !submission.onCluster();
        Servers.State state = target.servers().observe(output.name());
        if (!(state instanceof Servers.Running running)) {
            return Optional.of(output.problem("The server is not answering: " + whyNot(state, local), NEXT_STEP));
        }
        var model = new ServedModel(running.address(), submission);
        // A hung engine can look healthy, but on this computer a completion would take the CPU from the user.
        Optional<String> why = local
                ? model.healthProblem()
                : model.readinessProblem(target.stressPlan(submission.spec()).timeout());
        // This comes after the request, so that it throws if what failed was the way to the cluster.
        output.catchUp();
        if (why.isEmpty() && !local) {
            journal.update(tx -> {
                if (tx.search().state(submission.id()).serving()) {
                    tx.submissions().setAnswered(submission.id());
                    // A service may publish its address only after its first pod has answered.
                    if (!running.address().published().equals(submission.endpoint())) {
                        tx.submissions()
                                .setEndpoint(submission.id(), running.address().published());
                    }
                }
            });
        }
        return why.map(text -> output.problem("The server is not answering. " + text, NEXT_STEP));
    }

    private static String whyNot(Servers.State state, boolean local) {
        return switch (state) {
            case Servers.Stuck stuck ->
                "it cannot start again. " + stuck.why().problem().cause();
            case Servers.Stopped(Outcome.Setback why)
            when why != null -> "it has stopped. " + why.problem().cause();
            case Servers.Starting _ -> "no replica is ready.";
            default -> local ? "it has stopped, or the computer has restarted." : "it has vanished from the cluster.";
        };
    }
}
