package dev.paddock.services.engine;

import dev.paddock.model.engine.RunKind;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Which engine owns which run. */
public final class LeaseTable {
    /** A run that could start now. */
    public record Due(long run, SubmissionId submission, String target, RunKind kind) {}

    private final Transaction tx;

    public LeaseTable(Transaction tx) {
        this.tx = tx;
    }

    /**
     * Each submission's oldest open run, unless it is backing off or any run of that submission is still leased. A
     * pre-empted run keeps its lease until its owner has stopped, so a teardown never races the deployment it ends.
     */
    public List<Due> due() {
        return tx.sql
                .select("""
                SELECT id, submission_id, kind, (SELECT target FROM submissions s WHERE s.id = r.submission_id) AS target
                        FROM runs r
                WHERE finished_at IS NULL AND not_before <= ? AND NOT EXISTS (
                  SELECT 1 FROM runs other WHERE other.submission_id = r.submission_id
                  AND (other.lease_until > ? OR (other.finished_at IS NULL AND other.id < r.id)))
                ORDER BY id""", tx.millis(), tx.millis())
                .map((row, _) -> due(row))
                .list();
    }

    /** How many deployments are being worked on at a target, by all engines together. */
    public int slotsInUse(String target) {
        return tx.sql.select("""
                SELECT count(*) FROM runs r JOIN submissions s ON s.id = r.submission_id
                WHERE finished_at IS NULL AND takes_compute AND lease_until > ? AND target = ?""", tx.millis(), target).mapTo(int.class).one();
    }

    /** The follow-ups that any engine is working on, or has been told to stop and may not have yet. */
    public List<Due> followUpsInHand() {
        return tx.sql
                .select("""
            SELECT r.id, submission_id, kind, target FROM runs r JOIN submissions s ON s.id = r.submission_id
            WHERE owner IS NOT NULL AND lease_until > ?""", tx.millis())
                .map((row, _) -> due(row))
                .filter(run -> run.kind().followsUp())
                .list();
    }

    /** @param due from {@link #due} in this same transaction */
    public Lease claim(Due due, String engine, Duration term) {
        // A held run keeps its problem until it gets going, or the window would blink at every look.
        tx.sql.execute("""
                UPDATE runs SET state = 'running', problem = CASE WHEN state IN ('waiting', 'blocked') THEN problem END,
                  owner = ?, lease_until = ?, fence = fence + 1 WHERE id = ?""", engine, tx.millis() + term.toMillis(), due.run());
        tx.touch(due.submission());
        return new Lease(
                due.run(),
                due.submission(),
                tx.sql
                        .select("SELECT fence FROM runs WHERE id = ?", due.run())
                        .mapTo(long.class)
                        .one());
    }

    /** False once the run has been taken over, pre-empted, put aside or finished. */
    public boolean holds(Lease lease) {
        return tx.sql
                        .select(
                                "SELECT count(*) FROM runs WHERE id = ? AND fence = ? AND state = 'running'",
                                lease.run(),
                                lease.fence())
                        .mapTo(int.class)
                        .one()
                > 0;
    }

    /** Those of an engine's leases that still {@link #holds hold}. */
    public Set<Lease> heldBy(String engine) {
        return Set.copyOf(leases("owner = ? AND state = 'running'", engine));
    }

    public void renew(Collection<Lease> leases, Duration term) {
        PreparedBatch batch =
                tx.sql.prepareBatch("UPDATE runs SET lease_until = ? WHERE id = ? AND fence = ? AND owner IS NOT NULL");
        leases.forEach(lease -> batch.add(tx.millis() + term.toMillis(), lease.run(), lease.fence()));
        batch.execute();
    }

    /** Gives the run up. If it was under way it goes back to the queue, and continues later where it is. */
    public void release(Lease lease) {
        if (holds(lease)) {
            tx.runs().wake(tx.runs().get(lease.run()));
        }
        tx.sql.execute(
                "UPDATE runs SET owner = NULL, lease_until = 0 WHERE id = ? AND fence = ?", lease.run(), lease.fence());
    }

    public List<Lease> ownedBy(String engine) {
        return leases("owner = ?", engine);
    }

    private List<Lease> leases(String condition, String engine) {
        return tx.sql
                .select("SELECT id, submission_id, fence FROM runs WHERE " + condition, engine)
                .map((row, _) -> new Lease(
                        row.getLong("id"), SubmissionId.parse(row.getString("submission_id")), row.getLong("fence")))
                .list();
    }

    private static Due due(ResultSet row) throws SQLException {
        return new Due(
                row.getLong("id"),
                SubmissionId.parse(row.getString("submission_id")),
                row.getString("target"),
                Columns.word(row, "kind", RunKind.class));
    }
}
