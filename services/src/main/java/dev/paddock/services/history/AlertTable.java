package dev.paddock.services.history;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.util.List;

/** What the webhook has yet to be told. An alert is written with the change that it reports, so no crash loses it. */
public final class AlertTable {
    private static final String WANTED = "webhook";
    private static final Duration KEPT = Duration.ofDays(1);

    public record Alert(long position, String message) {}

    private final Transaction tx;

    public AlertTable(Transaction tx) {
        this.tx = tx;
    }

    /** Alerts are raised only once an engine with a webhook has run, so that its first message is not a backlog. */
    public void want() {
        tx.workspace().setPreference(WANTED, "yes");
    }

    public boolean anyDue() {
        return tx.sql
                .select("SELECT EXISTS (SELECT 1 FROM alerts WHERE not_before <= ?)", tx.millis())
                .mapTo(boolean.class)
                .one();
    }

    /** The oldest that are due. No engine gets them again before {@code retry} has passed. */
    public List<Alert> claim(int most, Duration retry) {
        List<Alert> due = tx.sql
                .select(
                        "SELECT position, message FROM alerts WHERE not_before <= ? ORDER BY position LIMIT ?",
                        tx.millis(),
                        most)
                .map((row, _) -> new Alert(row.getLong(1), row.getString(2)))
                .list();
        due.forEach(alert -> tx.sql.execute(
                "UPDATE alerts SET not_before = ? WHERE position = ?",
                tx.millis() + retry.toMillis(),
                alert.position()));
        return due;
    }

    public void remove(Alert alert) {
        tx.sql.execute("DELETE FROM alerts WHERE position = ? AND message = ?", alert.position(), alert.message());
    }

    public void expire() {
        tx.sql.execute("DELETE FROM alerts WHERE raised_at < ?", tx.millis() - KEPT.toMillis());
    }

    public int waiting() {
        return tx.sql.select("SELECT count(*) FROM alerts").mapTo(int.class).one();
    }

    void raise(SubmissionId id, HistoryEntry entry) {
        if (entry.alarming() && tx.workspace().preference(WANTED).isPresent()) {
            tx.sql.execute(
                    "INSERT INTO alerts VALUES ((SELECT coalesce(max(position), 0) + 1 FROM alerts), ?, 0, ?)",
                    tx.millis(),
                    id + " on " + tx.submissions().get(id).target() + ": " + entry.event()
                            + (entry.actor().equals(HistoryEntry.ENGINE) ? "" : ", by " + entry.actor()) + ". "
                            + entry.reason());
        }
    }
}
