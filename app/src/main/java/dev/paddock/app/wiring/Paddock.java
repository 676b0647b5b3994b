package dev.paddock.app.wiring;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.app.api.ApiServer;
import dev.paddock.app.api.TlsIdentity;
import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.Services;
import dev.paddock.services.db.ChangeSet;
import dev.paddock.services.db.Feed;
import dev.paddock.services.db.Store;
import dev.paddock.services.endpoint.GatewayRoutes;
import dev.paddock.services.endpoint.Rollouts;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.engine.Scope;
import dev.paddock.services.history.Webhook;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.Repeater;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.monitoring.HealthMonitor;
import dev.paddock.services.monitoring.Monitor;
import dev.paddock.services.monitoring.MonitorLeases;
import dev.paddock.services.policy.DeploymentManager;
import dev.paddock.services.routing.Router;
import dev.paddock.services.source.SavedToken;
import dev.paddock.services.sweep.Sweeps;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.targets.kubernetes.ClusterTarget;
import dev.paddock.services.targets.kubernetes.client.Kubeconfig;
import dev.paddock.services.targets.local.LocalTarget;
import dev.paddock.services.workspace.Storage;
import dev.paddock.services.workspace.Workspace;
import dev.paddock.services.workspace.WorkspaceCopy;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An open workspace with everything that works on it. Closing it stops its threads and releases its leases. */
public final class Paddock implements AutoCloseable {
    private static final String USER = System.getProperty("user.name");

    /** A window's routine work waits this long, so that it takes no core from the first frame. */
    private static final Duration FIRST_FRAME = Duration.ofSeconds(2);

    private static final Duration REST = Duration.ofSeconds(4);

    private final Workspace workspace;
    private final Store store;
    private final @Nullable WorkspaceCopy copy;
    private final Targets targets;
    private final Services services;
    /** Closed last first. Guarded by this, because Ctrl-C closes from another thread. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private volatile boolean startedEngine;

    /** Guarded by this. */
    private Duration routineDelay = Duration.ZERO;

    /** Stops what {@link #serveOnLoopback} has started. Guarded by this. */
    private @Nullable Runnable loopback;

    /** @param folder null for the default workspace */
    public Paddock(@Nullable Path folder, Map<String, String> environment) {
        this(folder, environment, null);
    }

    /** @param connector null for Kubernetes */
    public Paddock(
            @Nullable Path folder, Map<String, String> given, @Nullable Function<ClusterSettings, Cluster> connector) {
        Map<String, String> environment = SavedToken.addTo(given);
        var secrets = new Secrets(environment);
        workspace = Workspace.open(folder, environment);
        closers.push(Diagnostics.writeTo(workspace.diagnostics(), secrets));
        store = workspace.openStore(secrets);
        closers.push(store::close);
        copy = WorkspaceCopy.detect(workspace, store).orElse(null);
        String id = store.workspaceId();
        Optional<Kubeconfig> kubeconfig = workspace.kubeconfig();
        targets = new Targets(
                store,
                new LocalTarget(
                        store.localTarget(),
                        workspace.localTarget(id),
                        workspace.settings().local(),
                        environment),
                requireNonNullElse(
                        connector,
                        settings -> new ClusterTarget(
                                kubeconfig
                                        .map(file -> settings.with(TargetField.KUBECONFIG, file.toString()))
                                        .orElse(settings),
                                id,
                                workspace.folder(),
                                environment,
                                secrets,
                                InstantSource.system())));
        closers.push(targets::close);
        services = Services.on(store, targets, USER, environment, workspace);
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Present if this folder is a copy of a workspace, and the user has yet to say which it is. */
    public Optional<WorkspaceCopy> copy() {
        return Optional.ofNullable(copy);
    }

    public static String version() {
        return "Paddock " + requireNonNullElse(Paddock.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    public Secrets secrets() {
        return store.secrets();
    }

    public Services services() {
        return services;
    }

    /** The rows that have been passed over so far, because they cannot be read. */
    public Set<Problem> unreadableRows() {
        return store.unreadableRows();
    }

    public boolean startedEngine() {
        return startedEngine;
    }

    /** Works on every submission, watches the deployed ones, keeps the ratings up, carries out the policies and sends the alerts. */
    public synchronized EngineRole startEngine(EngineRole.Mode kind) {
        routineDelay = kind == EngineRole.Mode.WINDOW ? FIRST_FRAME : Duration.ZERO;
        store.secrets()
                .value(Secrets.WEBHOOK)
                .ifPresent(url -> repeat("webhook", Webhook.INTERVAL, new Webhook(store, url)::deliver));
        EngineRole role = role(kind);
        Engine engine = start(Scope.ALL, role);
        var leases = new MonitorLeases(store, engine.id(), role);
        repeat("health", HealthMonitor.INTERVAL, new HealthMonitor(services.health(), leases)::checkAll);
        var monitor = new Monitor(store, targets, leases);
        closers.push(monitor::close);
        repeat("monitor", Monitor.INTERVAL, monitor::tick);
        repeat("rollouts", Rollouts.INTERVAL, restingWhenIdle(services.rollouts()::advance));
        keepGateways();
        repeat("sweeps", Sweeps.TURN_INTERVAL, services.sweeps()::takeTurns);
        repeat("heap", HeapTrimmer.INTERVAL, new HeapTrimmer()::trimIfGrown);
        repeat("tidy", Storage.TIDY_INTERVAL, services.storage()::tidy);
        repeat("deployment-manager", DeploymentManager.INTERVAL, () -> {
            services.leaderboards().refresh();
            services.manager().enforce();
        });
        return role;
    }

    /** Works on these submissions only. */
    public synchronized void startEngineFor(Collection<SubmissionId> ids, boolean followUps) {
        start(new Scope(Set.copyOf(ids), followUps), role(EngineRole.Mode.COMMAND));
        // A server is not removed before its gateway has let go of it.
        keepGateways();
    }

    /** For a process whose output is collected, as a container's is. */
    public synchronized void logToStandardOutput() {
        closers.push(Diagnostics.writeToStandardOutput(store.secrets()));
    }

    /** @return the port */
    public synchronized int startApi(InetSocketAddress address, @Nullable TlsIdentity tls) {
        var router = new Router(store, targets);
        closers.push(router::close);
        var server =
                ApiServer.forEngine(services, router, store.secrets(), address, tls == null ? null : tls.context());
        closers.push(server::close);
        if (tls != null) {
            repeat("certificate", TlsIdentity.INTERVAL, tls::reload);
        }
        return server.port();
    }

    /**
     * Serves the endpoints to programs on this computer, or with null stops doing so.
     *
     * @param port 0 for any
     * @return the port; null once it has stopped
     */
    public synchronized @Nullable Integer serveOnLoopback(@Nullable Integer port) {
        if (loopback != null) {
            closers.remove(loopback);
            loopback.run();
            loopback = null;
        }
        if (port == null) {
            return null;
        }
        var router = new Router(store, targets);
        try {
            ApiServer server = ApiServer.onLoopback(router, store.secrets(), port);
            loopback = () -> {
                server.close();
                router.close();
            };
            closers.push(loopback);
            return server.port();
        } catch (BadInputException e) {
            router.close();
            throw e;
        }
    }

    /** @return how many rows it copied */
    public long copyTo(String address) {
        if (workspace.settings().database() != null) {
            throw new BadInputException(
                    "This workspace is in PostgreSQL already. To move it, back it up and copy the backup; see docs/team.md.");
        }
        if (copy != null) {
            // The team's database takes the workspace over, which says what this copy is.
            copy.takeOver();
        }
        try (Store team = workspace.openShared(address, store.secrets())) {
            return services.storage().copyTo(team);
        }
    }

    /** @param listener hears of changes, on the feed's thread */
    public synchronized Feed startFeed(Consumer<ChangeSet> listener) {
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
        var repeater = new Repeater(name, routineDelay, interval, task);
        closers.push(repeater::close);
        repeater.start();
    }

    /** @param task false if it had nothing to look after */
    private static Runnable restingWhenIdle(BooleanSupplier task) {
        return () -> {
            if (!task.getAsBoolean()) {
                Pause.of(REST);
            }
        };
    }

    private void keepGateways() {
        if (workspace.settings().worksOnClusters()) {
            repeat("gateways", GatewayRoutes.INTERVAL, restingWhenIdle(services.gateways()::syncAll));
        }
    }

    private EngineRole role(EngineRole.Mode mode) {
        return new EngineRole(
                mode, USER, store.localTarget(), workspace.settings().worksOnClusters());
    }

    private Engine start(Scope scope, EngineRole role) {
        var engine = new Engine(
                store, targets, services.pipelines().all(), workspace.settings().retry(), scope, role);
        startedEngine = true;
        closers.push(engine::close);
        engine.start();
        return engine;
    }
}
