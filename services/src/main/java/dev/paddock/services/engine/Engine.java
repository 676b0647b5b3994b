package dev.paddock.services.engine;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.RetryPolicy;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.StageKind;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.Repeater;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.submission.FollowUpTurns;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds runs that are due, leases them and works on each in a virtual thread. It keeps nothing that matters in memory,
 * so any number of engines can share a store, and any of them can die at any moment.
 */
public final class Engine implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Engine.class.getName());
    private static final Duration TICK = Duration.ofMillis(750);
    private static final Duration HEARTBEAT = EngineTable.LEASE_TERM.dividedBy(6);
    /** Keeps a burst of commits from making it look at the queue once for each. */
    private static final Duration BREATHER = Duration.ofMillis(20);

    /** More at once would only queue at the store, before the runs that are under way, and leave none for other engines. */
    private static final int CLAIMS_AT_ONCE = 8;

    /** A silent engine stays on the list this long, so that its loss is seen. */
    private static final Duration REMEMBERED = Duration.ofHours(1);

    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final String id = UUID.randomUUID().toString();
    private final Store store;
    private final RunDriver driver;
    private final Targets targets;
    private final Scope scope;
    private final EngineRole role;
    private final Map<Lease, Thread> workers = new ConcurrentHashMap<>();
    private final Repeater loop = new Repeater("engine", TICK, () -> {
        tick();
        Pause.of(BREATHER);
    });
    private final AtomicBoolean closed = new AtomicBoolean();
    /** Used by the loop's thread alone. */
    private Instant lastHeartbeat = Instant.EPOCH;

    public Engine(
            Store store,
            Targets targets,
            Function<StageKind, Stage> stages,
            RetryPolicy retry,
            Scope scope,
            EngineRole role) {
        this.role = role;
        this.store = store;
        this.driver = new RunDriver(store, targets, stages, retry);
        this.targets = targets;
        this.scope = scope;
    }

    public void start() {
        // What blocked a run may have been mended while no engine ran, and its old state must not pass for a new look.
        store.update(tx -> tx.search().active().stream()
                .filter(state -> role.worksOn(state.submission().target()))
                .flatMap(state -> state.nextRun().stream())
                .filter(run -> scope.covers(run.submission(), run.kind()) && run.state() == RunState.BLOCKED)
                .forEach(tx.runs()::wake));
        // From here on the others know that this one is there.
        heartbeat();
        store.afterCommit(loop::wake);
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
        store.update(tx -> tx.engines().remove(id));
    }

    private void tick() {
        if (Duration.between(lastHeartbeat, store.now()).abs().compareTo(HEARTBEAT) >= 0) {
            heartbeat();
        }
        if (!workers.isEmpty()) {
            Set<Lease> held = store.read(tx -> tx.leases().heldBy(id));
            workers.forEach((lease, worker) -> {
                if (!held.contains(lease)) {
                    worker.interrupt();
                }
            });
        }
        // Looking first keeps an idle engine from taking the write lock.
        if (!store.read(this::claimable).isEmpty()) {
            store.write(tx -> claimable(tx).stream()
                            .map(due -> tx.leases().claim(due, id, EngineTable.LEASE_TERM))
                            .toList())
                    .forEach(this::begin);
        }
    }

    private void heartbeat() {
        // An engine that was killed on this computer need not be waited for until its leases run out.
        var dead = store.read(tx -> tx.engines().all()).stream()
                .filter(engine ->
                        engine.ended() || engine.seenAt().plus(REMEMBERED).isBefore(store.now()))
                .toList();
        ProcessId process = ProcessId.current();
        lastHeartbeat = store.write(tx -> {
            dead.forEach(engine -> tx.engines().remove(engine.id()));
            tx.engines().announce(id, process, role);
            // A lease with no worker is left by an outage of the store, which kept it from being begun or given up.
            tx.leases().ownedBy(id).stream()
                    .filter(lease -> !workers.containsKey(lease))
                    .forEach(tx.leases()::release);
            tx.leases().renew(workers.keySet(), EngineTable.LEASE_TERM);
            return tx.now();
        });
    }

    private List<LeaseTable.Due> claimable(Transaction tx) {
        List<LeaseTable.Due> waiting = tx.leases().due();
        if (waiting.isEmpty()) {
            return waiting;
        }
        // After the computer has slept, a lease may have lapsed while its worker here is still at it.
        Set<SubmissionId> inHand =
                workers.keySet().stream().map(Lease::submission).collect(Collectors.toSet());
        var claimable = new ArrayList<LeaseTable.Due>();
        var slots = new HashMap<String, AtomicInteger>();
        Function<String, AtomicInteger> freeSlots = target -> new AtomicInteger(
                targets.named(target).maxParallelRuns() - tx.leases().slotsInUse(target));
        var followUps = new FollowUpTurns(tx);
        for (LeaseTable.Due due : waiting) {
            if (claimable.size() < CLAIMS_AT_ONCE
                    && role.worksOn(due.target())
                    && scope.covers(due.submission(), due.kind())
                    && !inHand.contains(due.submission())
                    && (!due.kind().takesCompute()
                            || slots.computeIfAbsent(due.target(), freeSlots).getAndDecrement() > 0)
                    && (!due.kind().followsUp() || followUps.admit(due))) {
                claimable.add(due);
            }
        }
        return claimable;
    }

    private void begin(Lease lease) {
        Thread worker = Thread.ofVirtual().name("run-" + lease.run()).unstarted(() -> work(lease));
        workers.put(lease, worker);
        worker.start();
    }

    private void work(Lease lease) {
        try {
            try {
                driver.drive(lease);
            } catch (LeaseLostException | CancellationException _) {
                // Pre-empted, taken over or shutting down: the store already says what happens next.
            }
            store.update(tx -> tx.leases().release(lease));
        } catch (RuntimeException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Run " + lease.run() + " stopped, and continues after the next heartbeat",
                    e);
        } finally {
            workers.remove(lease);
            loop.wake();
        }
    }
}
