package dev.paddock.services.history;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.WorkspaceTable;
import java.time.Duration;
import java.util.List;

/** What the webhook has yet to be told. An alert is written with the change that it reports, so no crash loses it. */
public record AlertTable(Transaction tx) {
    private static final String WANTED = "webhook";
    private static final Duration KEPT = Duration.ofDays(1);

    public record Alert(long id, String message) {}

    /** Alerts are raised only once an engine with a webhook has run, so that its first message is not a backlog. */
    void want() {
        new WorkspaceTable(tx).setPreference(WANTED, "yes");
    }

    boolean anyDue() {
        return tx.sql()
                .select("SELECT EXISTS (SELECT 1 FROM alerts WHERE not_before <= ?)", tx.now())
                .mapTo(boolean.class)
                .one();
    }

    /** The oldest that are due. No engine gets them again before {@code retry} has passed. */
    public List<Alert> claim(int most, Duration retry) {
        if (!tx.tryLock("alerts")) {
            return List.of();
        }
        List<Alert> due = tx.sql()
                .select("SELECT id, message FROM alerts WHERE not_before <= ? ORDER BY id LIMIT ?", tx.now(), most)
                .mapTo(Alert.class)
                .list();
        due.forEach(alert -> tx.sql()
                .execute(
                        "UPDATE alerts SET not_before = ? WHERE id = ?",
                        tx.now().plus(retry),
                        alert.id()));
        return due;
    }

    public void remove(Alert alert) {
        tx.sql().execute("DELETE FROM alerts WHERE id = ? AND message = ?", alert.id(), alert.message());
    }

    public void expire() {
        tx.sql().execute("DELETE FROM alerts WHERE raised_at < ?", tx.now().minus(KEPT));
    }

    public int waiting() {
        return tx.sql().select("SELECT count(*) FROM alerts").mapTo(int.class).one();
    }

    void raise(EventTable.Row row) {
        HistoryEntry entry = row.entry();
        if (new WorkspaceTable(tx).preference(WANTED).isPresent()) {
            tx.sql()
                    .execute(
                            "INSERT INTO alerts (id, raised_at, not_before, message) VALUES (" + tx.nextId("alerts")
                                    + ", ?, 0, ?)",
                            tx.now(),
                            row.subject() + " on " + row.target() + ": " + entry.event()
                                    + (entry.actor().equals(HistoryEntry.ENGINE) ? "" : ", by " + entry.actor()) + ". "
                                    + entry.reason());
        }
    }
}
