package dev.paddock.app.recovery;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.Services;
import dev.paddock.services.db.Store;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.engine.Scope;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.targets.local.LocalTarget;
import dev.paddock.services.workspace.Workspace;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * A real engine on the real local target that stops dead right after the commit which logs a given text, so that a
 * test can kill it at exactly that point.
 */
final class FreezingEngine {
    static final String FROZEN = "frozen";

    private FreezingEngine() {}

    public static void main(String[] args) throws InterruptedException {
        SubmissionId id = SubmissionId.parse(args[0]);
        Workspace workspace = Workspace.open(null, System.getenv());
        Store store = Store.open(workspace.database(), InstantSource.system(), new Secrets(Map.of()));
        var never = new Semaphore(0);
        store.afterCommit(() -> {
            var lines = new ArrayList<LogLine>();
            store.read(tx -> new LogTable(tx).scan(id, 1, Long.MAX_VALUE, lines::add));
            if (lines.stream().anyMatch(line -> line.text().startsWith(args[1]))) {
                IO.println(FROZEN);
                never.acquireUninterruptibly();
            }
        });
        var local = new LocalTarget(
                store.localTarget(),
                workspace.localTarget(store.workspaceId()),
                workspace.settings().local(),
                System.getenv());
        var targets = new Targets(store, local, cluster -> {
            throw new AssertionError(cluster);
        });
        new Engine(
                        store,
                        targets,
                        Services.on(store, targets, "tester", Map.of(), workspace)
                                .pipelines()
                                .all(),
                        workspace.settings().retry(),
                        Scope.ALL,
                        new EngineRole(EngineRole.Mode.ENGINE, "tester", store.localTarget(), true))
                .start();
        never.acquire();
    }
}
