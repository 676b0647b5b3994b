package dev.paddock.app.wiring;

import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.cluster.ClusterTarget;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.engine.Scope;
import dev.paddock.services.engine.ServerWatch;
import dev.paddock.services.local.LocalTarget;
import dev.paddock.services.operations.DeploymentManager;
import dev.paddock.services.operations.Operations;
import dev.paddock.services.secrets.Secrets;
import dev.paddock.services.stages.Stages;
import dev.paddock.services.store.Feed;
import dev.paddock.services.store.Store;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.threads.Repeater;
import dev.paddock.services.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An open workspace with everything that works on it. Closing it stops its threads and releases its leases. */
public final class Paddock implements AutoCloseable {
    private final Workspace workspace;
    private final Store store;
    private final Targets targets;

    private final Operations operations;
    private final ServerWatch watch;
    /** Closed last first. Guarded by this, because Ctrl-C closes from another thread. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private volatile boolean startedEngine;

    /** @param folder null for the default workspace */
    public Paddock(@Nullable Path folder, Map<String, String> environment) {
        var secrets = new Secrets(environment);
        workspace = Workspace.open(folder, environment);
        Diagnostics.writeTo(workspace.diagnostics(), secrets);
        store = Store.open(workspace.database(), InstantSource.system(), secrets);
        closers.push(store::close);
        String id = store.workspaceId();
        targets = new Targets(
                store,
                new LocalTarget(workspace.localTarget(id), workspace.settings().local(), environment),
                settings -> new ClusterTarget(
                        settings, id, workspace.folder(), environment, secrets, InstantSource.system()));
        closers.push(targets::close);
        operations = Operations.on(store, targets, System.getProperty("user.name"), environment);
        watch = new ServerWatch(store, targets);
    }

    public Workspace workspace() {
        return workspace;
    }

    public Operations operations() {
        return operations;
    }

    public ServerWatch watch() {
        return watch;
    }

    public boolean startedEngine() {
        return startedEngine;
    }

    /** Works on every submission, watches the deployed ones, keeps the ratings up and carries out the policies. */
    public synchronized void startEngine() {
        start(Scope.ALL);
        repeat("server-watch", ServerWatch.INTERVAL, watch::checkAll);
        repeat("deployment-manager", DeploymentManager.INTERVAL, () -> {
            operations.leaderboards().refresh();
            operations.manager().enforce();
        });
    }

    /** Works on these submissions only. */
    public synchronized void startEngineFor(Collection<SubmissionId> ids, boolean followUps) {
        start(new Scope(Set.copyOf(ids), followUps));
    }

    /** @param listener gets the ids of changed submissions, on the feed's thread */
    public synchronized Feed startFeed(Consumer<Set<SubmissionId>> listener) {
        var feed = new Feed(store, listener);
        closers.push(feed::close);
        feed.start();
        return feed;
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }

    private void repeat(String name, Duration interval, Runnable task) {
        var repeater = new Repeater(name, interval, task);
        closers.push(repeater::close);
        repeater.start();
    }

    private void start(Scope scope) {
        var engine = new Engine(store, targets, Stages::of, workspace.settings().retry(), scope);
        startedEngine = true;
        closers.push(engine::close);
        engine.start();
    }
}
