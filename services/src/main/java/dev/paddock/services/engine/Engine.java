package dev.paddock.services.engine;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.RetryPolicy;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.subject.Subject;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.Repeater;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Finds runs that are due, leases them and works on each in a virtual thread. It keeps nothing that matters in memory,
 * so any number of engines can share a store, and any of them can die at any moment.
 */
public final class Engine implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
    private static final Duration TICK = Duration.ofMillis(750);
    private static final Duration HEARTBEAT = EngineTable.LEASE_TERM.dividedBy(6);
    /** Keeps a burst of commits from making it look at the queue once for each. */
    private static final Duration BREATHER = Duration.ofMillis(20);

    /** A silent engine stays on the list this long, so that its loss is seen. */
    private static final Duration REMEMBERED = Duration.ofHours(1);

    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final String id = UUID.randomUUID().toString();
    private final Store store;
    private final RunDriver driver;
    private final Scheduler scheduler;
    private final Scope scope;
    private final EngineRole role;
    private final Map<Lease, Thread> workers = new ConcurrentHashMap<>();
    private final Repeater loop = new Repeater("engine", TICK, () -> {
        tick();
        Pause.of(BREATHER);
    });

    /** A thread of its own, because the loop may wait for a subject that a slow client has locked. */
    private final Repeater pulse = new Repeater("heartbeat", TICK, this::heartbeatIfDue);

    private final AtomicBoolean closed = new AtomicBoolean();
    private final AtomicReference<Instant> lastHeartbeat = new AtomicReference<>(Instant.EPOCH);

    /** Used by the loop's thread alone. */
    private Instant lastSweep = Instant.EPOCH;

    public Engine(
            Store store,
            Targets targets,
            List<? extends Pipeline<?>> pipelines,
            RetryPolicy retry,
            Scope scope,
            EngineRole role) {
        Map<RunKind, Pipeline<?>> byKind =
                pipelines.stream().collect(Collectors.toMap(Pipeline::kind, pipeline -> pipeline));
        this.role = role;
        this.store = store;
        this.driver = new RunDriver(store, targets, byKind, retry);
        this.scheduler = new Scheduler(store, targets, byKind);
        this.scope = scope;
    }

    /** As {@link EngineTable} lists it. */
    public String id() {
        return id;
    }

    public void start() {
        // What blocked a run may have been mended while no engine ran, and its old state must not pass for a new look.
        for (Run blocked : store.read(tx -> new RunTable(tx).blocked())) {
            if (role.worksOn(blocked.target()) && scope.covers(blocked.subject(), blocked.kind())) {
                store.update(tx -> {
                    var runs = new RunTable(tx);
                    if (tx.tryLock(blocked.subject().key())
                            && runs.get(blocked.id()).equals(blocked)) {
                        runs.wake(blocked);
                    }
                });
            }
        }
        // From here on the others know that this one is there.
        heartbeatIfDue();
        sweep();
        store.afterCommit(loop::wake);
        pulse.start();
        loop.start();
    }

    /** Stops working and gives up its leases. Nothing is cancelled: jobs and servers run on for the next engine. */
    @Override
    public synchronized void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        loop.close();
        workers.values().forEach(Thread::interrupt);
        long deadline = System.nanoTime() + STOP_WAIT.toNanos();
        try {
            for (Thread worker : workers.values()) {
                worker.join(Duration.ofNanos(deadline - System.nanoTime()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        pulse.close();
        store.update(tx -> new EngineTable(tx).remove(id));
    }

    private void tick() {
        // After the computer has slept, this comes before anything else.
        heartbeatIfDue();
        if (isDue(lastSweep)) {
            sweep();
        }
        if (!workers.isEmpty()) {
            Set<Lease> held = store.read(tx -> new LeaseTable(tx).heldBy(id));
            workers.forEach((lease, worker) -> {
                if (!held.contains(lease)) {
                    worker.interrupt();
                }
            });
        }
        // A lease may also have lapsed while its worker here is still at it.
        Set<Subject> inHand = workers.keySet().stream().map(Lease::subject).collect(Collectors.toSet());
        scheduler
                .claim(
                        id,
                        due -> role.worksOn(due.target())
                                && scope.covers(due.subject(), due.kind())
                                && !inHand.contains(due.subject()))
                .forEach(this::begin);
    }

    private void heartbeatIfDue() {
        if (isDue(lastHeartbeat.get())) {
            Instant now = store.now();
            ProcessId process = ProcessId.current();
            store.updateUrgently(tx -> new EngineTable(tx).announce(id, process, role));
            lastHeartbeat.set(now);
        }
    }

    /** True already at the last tick before it is due. */
    private boolean isDue(Instant last) {
        return Duration.between(last, store.now()).abs().plus(TICK).compareTo(HEARTBEAT) >= 0;
    }

    /** Frees the runs that nobody works on. */
    private void sweep() {
        // An engine that was killed on this computer need not be waited for until its leases run out.
        store.read(tx -> new EngineTable(tx).all()).stream()
                .filter(engine ->
                        engine.ended() || engine.seenAt().plus(REMEMBERED).isBefore(store.now()))
                .forEach(engine -> store.update(tx -> new EngineTable(tx).remove(engine.id())));
        // A lease with no worker is left by an outage of the store, which kept it from being begun or given up.
        store.read(tx -> new LeaseTable(tx).ownedBy(id)).stream()
                .filter(lease -> !workers.containsKey(lease))
                .forEach(lease -> store.update(tx -> new LeaseTable(tx).release(lease)));
        lastSweep = store.now();
    }

    private void begin(Lease lease) {
        Thread worker = Thread.ofVirtual().name("run-" + lease.run()).unstarted(() -> work(lease));
        workers.put(lease, worker);
        worker.start();
    }

    private void work(Lease lease) {
        // The thread ends with the run, and its context with it.
        MDC.put("subject", lease.subject().toString());
        MDC.put("run", String.valueOf(lease.run()));
        try {
            try {
                driver.drive(lease);
            } catch (LeaseLostException | CancellationException _) {
                // Pre-empted, taken over or shutting down: the store already says what happens next.
            }
            store.update(tx -> new LeaseTable(tx).release(lease));
        } catch (RuntimeException e) {
            LOG.warn("The run stopped, and continues after the next heartbeat", e);
        } finally {
            workers.remove(lease);
            loop.wake();
        }
    }
}
