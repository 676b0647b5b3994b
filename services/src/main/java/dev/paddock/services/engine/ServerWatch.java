package dev.paddock.services.engine;

import dev.paddock.model.log.LogLine;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.SetbackException;
import dev.paddock.model.run.SubmissionState;
import dev.paddock.model.submission.HistoryEntry;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.store.Journal;
import dev.paddock.services.store.Store;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Gatherers;

/** Notices when a deployed model stops answering or answers again, and keeps its output coming into the log. */
public final class ServerWatch {
    public static final Duration INTERVAL = Duration.ofSeconds(10);
    private static final String NEXT_STEP = "Reactivate it to start a new server.";

    private final Store store;
    private final Targets targets;

    public ServerWatch(Store store, Targets targets) {
        this.store = store;
        this.targets = targets;
    }

    /** Looks at every deployed model, all at once, so that hung ones do not add up. */
    public void checkAll() {
        var _ = store.read(tx -> tx.search().active()).stream()
                .filter(SubmissionState::serving)
                .gather(Gatherers.mapConcurrent(64, state -> check(state.id())))
                .toList();
    }

    /** @return its state after the look */
    public SubmissionState check(SubmissionId id) {
        SubmissionState before = store.read(tx -> tx.search().state(id));
        if (!before.serving()) {
            return before;
        }
        Journal journal = Journal.of(id, store, null);
        Problem problem = observe(before.submission(), journal).orElse(null);
        if ((problem != null) != before.submission().notAnswering()) {
            journal.update(tx -> {
                // An action, or another watcher, may have come between the look and this write.
                SubmissionState now = tx.search().state(id);
                if (now.runs().equals(before.runs())
                        && now.submission().notAnswering()
                                == before.submission().notAnswering()) {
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
        return store.read(tx -> tx.search().state(id));
    }

    private Optional<Problem> observe(Submission submission, Journal journal) {
        Servers servers = targets.named(submission.target()).servers();
        var output = new WorkloadLog(journal, servers, submission.id().resourceName());
        try {
            if (!(servers.observe(output.name()) instanceof Servers.Running running)) {
                return Optional.of(output.problem(
                        "The server is not answering: it has stopped, or the computer has restarted.", NEXT_STEP));
            }
            output.collect();
            return new ServedModel(running.endpoint(), submission)
                    .healthProblem()
                    .map(why -> output.problem("The server is not answering. " + why, NEXT_STEP));
        } catch (SetbackException e) {
            return Optional.of(e.setback().problem());
        }
    }
}
