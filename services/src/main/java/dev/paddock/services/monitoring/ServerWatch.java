package dev.paddock.services.monitoring;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.WorkloadLog;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.inference.ServerProbe;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Notices when a deployed model stops answering or answers again, and keeps its output coming into the log. */
public final class ServerWatch {
    public static final Duration INTERVAL = Duration.ofSeconds(10);

    /** For a real completion, and for the several calls that a look at a cluster's server costs. */
    private static final Duration COMPLETION_INTERVAL = Duration.ofSeconds(30);

    /** A command waits for a look at this computer's servers, so it does not get the stress check's two minutes. */
    private static final Duration LOCAL_TIMEOUT = Duration.ofSeconds(10);

    private static final String NEXT_STEP = "Reactivate it to start a new server.";

    private final Store store;
    private final Targets targets;

    public ServerWatch(Store store, Targets targets) {
        this.store = store;
        this.targets = targets;
    }

    /** Looks at every deployed model whose turn has come. */
    public void checkAll() {
        check(submission -> !submission.onCluster() || completionDue(submission));
    }

    /** Looks at the models on this computer, which needs no network. */
    public void checkLocal() {
        check(submission -> !submission.onCluster());
    }

    /** @return its state after the look */
    public SubmissionState check(SubmissionId id) {
        return check(id, true);
    }

    private boolean completionDue(Submission submission) {
        return submission.notAnswering()
                || submission.answeredAt() == null
                || submission.answeredAt().isBefore(store.now().minus(COMPLETION_INTERVAL));
    }

    private SubmissionState check(SubmissionId id, boolean thorough) {
        SubmissionState before = store.read(tx -> tx.search().state(id));
        if (!before.serving() || !targets.reaches(before.submission().target())) {
            return before;
        }
        Journal journal = Journal.of(id, store, null);
        Problem problem;
        try {
            problem = observe(before.submission(), journal, thorough).orElse(null);
        } catch (StageException e) {
            if (before.submission().onCluster() && !(e.outcome() instanceof Outcome.Failed)) {
                // A cluster that is out of this computer's reach may well be serving.
                return before;
            }
            problem = e.outcome().problem();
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
                .gather(Gatherers.mapConcurrent(64, state -> check(state.id(), completionDue(state.submission()))))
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

    private Optional<Problem> observe(Submission submission, Journal journal, boolean thorough) {
        Target target = targets.named(submission.target());
        var output = new WorkloadLog(journal, target.servers(), submission.id().resourceName());
        boolean local = !submission.onCluster();
        Servers.State state = target.servers().observe(output.name());
        if (!(state instanceof Servers.Running running)) {
            return Optional.of(output.problem("The server is not answering: " + whyNot(state, local), NEXT_STEP));
        }
        ServerProbe probe = new ServedModel(running.address(), submission).probe();
        // A hung vLLM looks healthy. The other runtimes do not, and their completion would take the CPU from the user.
        boolean completes = !local || (thorough && "vllm".equals(submission.runtime()));
        Optional<RequestFailedException> why = completes
                ? probe.liveness(
                        local
                                ? LOCAL_TIMEOUT
                                : target.stressPlan(submission.spec()).timeout())
                : probe.health();
        // This comes after the request, so that it throws if what failed was the way to the cluster.
        output.catchUp();
        if (why.isEmpty() && completes) {
            journal.update(tx -> {
                if (tx.search().state(submission.id()).serving()) {
                    tx.submissions().setAnswered(submission.id());
                    // KServe's address changes when its service is made private, or its domain changes.
                    if (!running.address().published().equals(submission.endpoint())) {
                        tx.submissions()
                                .setEndpoint(submission.id(), running.address().published());
                    }
                }
            });
        }
        return why.map(failure -> output.problem("The server is not answering. " + failure.reason(), NEXT_STEP));
    }

    private static String whyNot(Servers.State state, boolean local) {
        return switch (state) {
            case Servers.Stuck stuck ->
                "it cannot start again. " + stuck.why().problem().cause();
            case Servers.Stopped(Outcome.Unfinished why)
            when why != null -> "it has stopped. " + why.problem().cause();
            case Servers.Starting _ -> "no replica is ready.";
            default -> local ? "it has stopped, or the computer has restarted." : "it has vanished from the cluster.";
        };
    }
}
