package dev.paddock.services.engine;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.targets.TargetKind;
import dev.paddock.services.db.Transaction;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which engine owns which run. A lease lasts for as long as its engine shows signs of life, so a heartbeat writes no run. */
public record LeaseTable(Transaction tx) {
    /** Of the run {@code r}. A new lease also has a term of its own, which covers the time until the next heartbeat. */
    private static final String LEASED =
            "(r.owner IS NOT NULL AND (r.lease_until > :now OR r.owner IN (SELECT id FROM engines WHERE seen_at > :alive)))";

    private static final String RUNS = "SELECT id, subject, target, target_kind, kind, purpose, resource FROM runs ";

    /** A run that could start now, or is being worked on. */
    public record Due(
            long run,
            Subject subject,
            TargetId target,
            RunKind kind,
            @Nullable String resource) {
        boolean sharesWith(Due other) {
            return resource != null && resource.equals(other.resource);
        }
    }

    private record Row(
            long id,
            Subject subject,
            String target,
            TargetKind targetKind,
            String kind,
            RunKind.Purpose purpose,
            @Nullable String resource) {}

    /**
     * Each subject's oldest open run, unless it is backing off or any run of that subject is still leased. A
     * pre-empted run keeps its lease until its owner has stopped, so a teardown never races the deployment it ends. A
     * follow-up also waits for whatever else is being done to its resource.
     */
    public List<Due> due() {
        return runs(
                "due WHERE finished_at IS NULL AND not_before <= :now AND NOT EXISTS (SELECT 1 FROM runs r WHERE r.subject = due.subject AND ((r.finished_at IS NULL AND r.id < due.id) OR "
                        + LEASED
                        + ")) AND NOT (purpose = 'follow_up' AND EXISTS (SELECT 1 FROM runs r WHERE r.finished_at IS NULL AND r.resource = due.resource AND r.subject <> due.subject AND r.purpose <> 'follow_up' AND r.state <> 'blocked')) ORDER BY id");
    }

    /** The runs that any engine is working on, or has been told to stop and may not have yet. */
    public List<Due> inHand() {
        return runs("r WHERE " + LEASED);
    }

    /** @param due from {@link #due} in this same transaction, once its subject was locked */
    public Lease claim(Due due, String engine) {
        tx.changed(Topic.STATE, due.subject());
        // A held run keeps its problem until it gets going, or the window would blink at every look.
        return tx.sql()
                .select("""
                UPDATE runs SET state = 'running', problem = CASE WHEN state IN ('waiting', 'blocked') THEN problem END,
                    owner = ?, lease_until = ?, fence = fence + 1
                WHERE id = ? RETURNING id AS run, subject, fence""", engine, tx.now().plus(EngineTable.LEASE_TERM), due.run())
                .mapTo(Lease.class)
                .one();
    }

    /** False once the run has been taken over, pre-empted, put aside or finished. In a write, the answer holds until the commit. */
    public boolean holds(Lease lease) {
        tx.lock(lease.subject());
        return tx.sql()
                .select(
                        "SELECT count(*) > 0 FROM runs WHERE id = ? AND fence = ? AND state = 'running'",
                        lease.run(),
                        lease.fence())
                .mapTo(boolean.class)
                .one();
    }

    /** Gives the run up. If it was under way it goes back to the queue, and continues later where it is. */
    public void release(Lease lease) {
        if (holds(lease)) {
            var runs = new RunTable(tx);
            runs.wake(runs.get(lease.run()));
        }
        tx.sql()
                .execute(
                        "UPDATE runs SET owner = NULL, lease_until = 0 WHERE id = ? AND fence = ?",
                        lease.run(),
                        lease.fence());
    }

    /** Those of an engine's leases that still {@link #holds hold}. */
    Set<Lease> heldBy(String engine) {
        return Set.copyOf(leases("owner = ? AND state = 'running'", engine));
    }

    List<Lease> ownedBy(String engine) {
        return leases("owner = ?", engine);
    }

    private List<Lease> leases(String condition, String engine) {
        return tx.sql()
                .select("SELECT id AS run, subject, fence FROM runs WHERE " + condition, engine)
                .mapTo(Lease.class)
                .list();
    }

    private List<Due> runs(String rest) {
        return tx.sql()
                .createQuery(RUNS + rest)
                .bind("now", tx.now())
                .bind("alive", tx.now().minus(EngineTable.LEASE_TERM))
                .mapTo(Row.class)
                .map(row -> new Due(
                        row.id(),
                        row.subject(),
                        new TargetId(row.target(), row.targetKind()),
                        new RunKind(row.kind(), row.purpose()),
                        row.resource()))
                .list();
    }
}
