package dev.paddock.services.workspace;

import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.WorkspaceTable;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.endpoint.records.Departures;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.process.DetachedProcess;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.TargetTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder that has turned out to be a copy of a workspace. It can be read, and nothing more until the user says which it is. */
public final class WorkspaceCopy {
    private static final String ACTOR = System.getProperty("user.name");

    /** Keeps a copy one until the user has decided, also if its original is moved out of sight meanwhile. */
    private static final String MARK = ".undecided-copy";

    private final Workspace workspace;
    private final Store store;
    private final Home home;
    private final String original;

    private WorkspaceCopy(Workspace workspace, Store store, Home home, String original) {
        this.workspace = workspace;
        this.store = store;
        this.home = home;
        this.original = original;
    }

    /** Holds a copy's store still. Any other folder is recorded as the workspace's home. */
    public static Optional<WorkspaceCopy> detect(Workspace workspace, Store store) {
        if (store.read(tx -> new WorkspaceTable(tx).copiedTo().isPresent() || new TargetTable(tx).isSample())) {
            return Optional.empty();
        }
        Home here = Home.of(workspace.folder());
        Optional<Home> recorded = Home.recordedIn(store);
        Path mark = workspace.folder().resolve(MARK);
        Optional<WorkspaceCopy> copy = recorded.flatMap(home -> home.originalOf(here, store.workspaceId())
                .or(() -> Optional.of(home.folder())
                        .filter(folder -> !folder.equals(here.folder())
                                && Json.readFile(mark, String.class).equals(Optional.of(store.workspaceId()))))
                .map(original -> new WorkspaceCopy(workspace, store, home, original)));
        if (copy.isPresent()) {
            store.refuseWrites(copy.get().describe());
            Json.writeFile(mark, store.workspaceId());
        } else {
            SafeFiles.deleteTree(mark);
            here.markAsHolding(store.workspaceId());
            if (!recorded.equals(Optional.of(here))) {
                here.recordIn(store);
            }
        }
        return copy;
    }

    public String original() {
        return original;
    }

    public String describe() {
        return "This folder is a copy of the workspace in " + original
                + ", and can only be read until you say which it is. "
                + "`paddock workspace detach` makes it a separate workspace, which leaves the original's servers alone. "
                + "`paddock workspace take-over` makes it the workspace, in place of the original.";
    }

    /** This folder becomes the workspace. An original on this computer becomes the copy. */
    public void takeOver() {
        String id = store.workspaceId();
        Home here = Home.of(workspace.folder());
        boolean atHand = home.holds(id) && !home.folder().equals(here.folder());
        var old = new Workspace(Path.of(home.folder()), workspace.settings());
        List<String> running = atHand ? DetachedProcess.runningUnder(old.localTarget(id)) : List.of();
        if (!running.isEmpty()) {
            throw new ConflictException(String.join(", ", running) + " still runs from " + original
                    + ". Deactivate it there first, or delete this copy and move the original instead.");
        }
        if (atHand && workspace.settings().database() == null && Files.exists(old.database())) {
            try (Store theirs = Store.open(old.database(), store::now, store.secrets())) {
                if (theirs.read(tx -> new EngineTable(tx).all()).stream()
                        .anyMatch(engine -> engine.aliveAt(theirs.now()) && !engine.ended())) {
                    throw new ConflictException(
                            "A window or an engine is working in " + original + ". Close it first.");
                }
                here.markAsHolding(id);
                here.recordIn(theirs);
            } catch (StoreException e) {
                // A damaged original can do nothing, and is the usual reason for taking over.
                if (e.isOutage()) {
                    throw e;
                }
            }
        }
        store.allowWrites();
        here.markAsHolding(id);
        here.recordIn(store);
        store.update(tx -> new EventTable(tx).add(ACTOR, "workspace taken over", null, "from " + original));
    }

    /** This folder becomes another workspace or, in a team, another computer. It forgets what runs, and stops nothing. */
    public void detach() {
        Path local = workspace.localTarget(store.workspaceId());
        Stream.of("servers", "jobs").map(local::resolve).forEach(SafeFiles::deleteTree);
        if (workspace.settings().database() != null) {
            // The team's records of these weights belong to the original.
            SafeFiles.deleteTree(local);
            SafeFiles.deleteTree(workspace.computerFile());
            return;
        }
        store.allowWrites();
        Home here = Home.of(workspace.folder());
        store.update(tx -> {
            new Departures(tx, ACTOR).abandon(_ -> true, "it stays with the workspace in " + original);
            new SubmissionSearch(tx).active().forEach(state -> forgetCompute(tx, state));
            new EngineTable(tx).all().forEach(engine -> new EngineTable(tx).remove(engine.id()));
            new WorkspaceTable(tx).renewId();
            new EventTable(tx).add(ACTOR, "workspace detached", null, "from " + original);
        });
        here.markAsHolding(store.workspaceId());
        here.recordIn(store);
        if (Files.exists(local)) {
            SafeFiles.move(local, workspace.localTarget(store.workspaceId()));
        }
    }

    private void forgetCompute(Transaction tx, SubmissionState state) {
        SubmissionId id = state.id();
        String why = "its server stays with the workspace in " + original;
        new RunTable(tx).cancel(state.runs());
        new DeploymentTable(tx).setReleased(state.submission().deploymentName());
        Status status = state.submission().status();
        if (status == Status.DEPLOYED
                || (status == Status.PENDING && Lifecycle.REACTIVATE.isKindOf(state.lastDeployment()))) {
            new SubmissionTable(tx).setStatus(id, Status.INACTIVE, null, ACTOR, why);
        } else if (status == Status.PENDING) {
            new SubmissionTable(tx)
                    .setStatus(
                            id,
                            Status.FAILED,
                            new Problem(
                                    "Its deployment stays with the workspace in " + original + ".",
                                    "Resubmit it to deploy it here too."),
                            ACTOR,
                            why);
        }
    }
}
