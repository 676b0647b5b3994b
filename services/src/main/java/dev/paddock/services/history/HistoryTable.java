package dev.paddock.services.history;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import java.util.List;

/** Who did what to a submission, and why. */
public final class HistoryTable {
    private final Transaction tx;

    public HistoryTable(Transaction tx) {
        this.tx = tx;
    }

    public void add(SubmissionId id, String actor, String event, String reason) {
        tx.sql.execute(
                "INSERT INTO history SELECT ?, count(*), ?, ?, ?, ? FROM history WHERE submission_id = ?",
                id.toString(),
                tx.millis(),
                actor,
                event,
                tx.secrets.redact(reason),
                id.toString());
        tx.alerts().raise(id, new HistoryEntry(tx.now(), actor, event, tx.secrets.redact(reason)));
        tx.touch(id);
    }

    public List<HistoryEntry> of(SubmissionId id) {
        return tx.sql
                .select("SELECT * FROM history WHERE submission_id = ? ORDER BY position", id.toString())
                .map((row, _) -> new HistoryEntry(
                        row.getLong("happened_at") == 0 ? null : Columns.time(row, "happened_at"),
                        row.getString("actor"),
                        row.getString("event"),
                        row.getString("reason")))
                .list();
    }
}
