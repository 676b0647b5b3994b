package dev.paddock.services.engine;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.targets.Targets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the runs that one engine may start, within the limits that all engines share, and claims them. */
final class Scheduler {
    /** More at once would only queue at the store, before the runs that are under way, and leave none for other engines. */
    private static final int CLAIMS_AT_ONCE = 8;

    /** They share one judge, which more of them would only slow down. */
    private static final int FOLLOW_UPS_AT_ONCE = 4;

    private final Store store;
    private final Targets targets;
    private final Map<RunKind, Pipeline<?>> pipelines;

    Scheduler(Store store, Targets targets, Map<RunKind, Pipeline<?>> pipelines) {
        this.store = store;
        this.targets = targets;
        this.pipelines = pipelines;
    }

    /** It never waits for a lock: a run whose subject or limit another writer holds is left for the next look. */
    List<Lease> claim(String engine, Predicate<LeaseTable.Due> wanted) {
        // Looking first keeps an idle engine from writing.
        List<LeaseTable.Due> candidates = store.read(tx -> startable(tx, wanted));
        if (candidates.isEmpty()) {
            return List.of();
        }
        return store.write(tx -> {
            Set<String> held = tx.tryLockAll(
                    candidates.stream().flatMap(due -> locksOf(due).stream()).toList());
            return startable(tx, wanted).stream()
                    .filter(due -> held.containsAll(locksOf(due)))
                    .map(due -> new LeaseTable(tx).claim(due, engine))
                    .toList();
        });
    }

    private static List<String> locksOf(LeaseTable.Due due) {
        Stream<String> limit = switch (due.kind().purpose()) {
            case DEPLOY -> Stream.of("slots " + due.target().name());
            case FOLLOW_UP -> Stream.of("follow-ups");
            case MAINTAIN -> Stream.of();
        };
        return Stream.of(
                        Stream.of(due.subject().key()),
                        limit,
                        Stream.ofNullable(due.resource()).map("turns "::concat))
                .flatMap(names -> names)
                .toList();
    }

    /** The oldest first. A follow-up that must wait is not overtaken by those that would keep it waiting. */
    private List<LeaseTable.Due> startable(Transaction tx, Predicate<LeaseTable.Due> wanted) {
        var leases = new LeaseTable(tx);
        List<LeaseTable.Due> due = leases.due().stream()
                .filter(run -> pipelines.containsKey(run.kind()))
                .filter(wanted)
                .toList();
        if (due.isEmpty()) {
            return due;
        }
        var running = new ArrayList<>(leases.inHand());
        var heldUp = new ArrayList<LeaseTable.Due>();
        var freeSlots = new HashMap<TargetId, Long>();
        var startable = new ArrayList<LeaseTable.Due>();
        for (Iterator<LeaseTable.Due> next = due.iterator(); next.hasNext() && startable.size() < CLAIMS_AT_ONCE; ) {
            LeaseTable.Due run = next.next();
            boolean free = switch (run.kind().purpose()) {
                // Its stress check needs the server to itself.
                case DEPLOY ->
                    running.stream()
                                    .noneMatch(other -> run.sharesWith(other)
                                            && other.kind().purpose() != RunKind.Purpose.MAINTAIN)
                            && requireNonNull(freeSlots.compute(
                                            run.target(),
                                            (target, left) ->
                                                    (left == null ? freeSlots(tx, target, running) : left) - 1))
                                    >= 0;
                case FOLLOW_UP -> hasItsTurn(tx, run, running, heldUp);
                case MAINTAIN -> true;
            };
            (free ? running : heldUp).add(run);
            if (free) {
                startable.add(run);
            }
        }
        return startable;
    }

    /** A target whose settings cannot be read gets one, so that its runs are blocked with that cause. */
    private long freeSlots(Transaction tx, TargetId target, List<LeaseTable.Due> running) {
        return tx.ifReadable(() -> targets.of(target).maxParallelRuns()).orElse(1)
                - running.stream()
                        .filter(run -> run.kind().takesCompute() && run.target().equals(target))
                        .count();
    }

    private boolean hasItsTurn(
            Transaction tx, LeaseTable.Due run, List<LeaseTable.Due> running, List<LeaseTable.Due> heldUp) {
        return running.stream().filter(other -> other.kind().followsUp()).count() < FOLLOW_UPS_AT_ONCE
                && Stream.concat(running.stream(), heldUp.stream())
                        .filter(other -> other.kind().followsUp() && pipelines.containsKey(other.kind()))
                        .noneMatch(other -> disturbs(tx, run, other) || disturbs(tx, other, run));
    }

    /** Models on one computer share its cores. */
    private boolean disturbs(Transaction tx, LeaseTable.Due run, LeaseTable.Due timed) {
        return requireNonNull(pipelines.get(timed.kind())).needsQuiet()
                && (run.sharesWith(timed)
                        || (run.target().isLocal() && run.target().equals(timed.target()))
                        || requireNonNull(pipelines.get(run.kind())).sendsRequestsTo(tx, timed.subject()));
    }
}
