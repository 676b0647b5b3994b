package dev.paddock.services.history;

import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.WorkspaceTable;
import java.time.Duration;
import java.util.List;

/** What the webhook has yet to be told. An alert is written with the change that it reports, so no crash loses it. */
public record OutboxTable(Transaction tx) {
    private static final String WANTED = "webhook";
    private static final Duration KEPT = Duration.ofDays(1);

    public record Message(long id, String message) {}

    /** Alerts are raised only once an engine with a webhook has run, so that its first message is not a backlog. */
    void want() {
        new WorkspaceTable(tx).setPreference(WANTED, "yes");
    }

    boolean anyDue() {
        return tx.sql()
                .select("SELECT EXISTS (SELECT 1 FROM outbox WHERE not_before <= ?)", tx.now())
                .mapTo(boolean.class)
                .one();
    }

    /** The oldest that are due. No engine gets them again before {@code retry} has passed. */
    public List<Message> claim(int most, Duration retry) {
        if (!tx.tryLock("outbox")) {
            return List.of();
        }
        List<Message> due = tx.sql()
                .select("SELECT id, message FROM outbox WHERE not_before <= ? ORDER BY id LIMIT ?", tx.now(), most)
                .mapTo(Message.class)
                .list();
        due.forEach(alert -> tx.sql()
                .execute(
                        "UPDATE outbox SET not_before = ? WHERE id = ?",
                        tx.now().plus(retry),
                        alert.id()));
        return due;
    }

    public void remove(Message alert) {
        tx.sql().execute("DELETE FROM outbox WHERE id = ? AND message = ?", alert.id(), alert.message());
    }

    public void expire() {
        tx.sql().execute("DELETE FROM outbox WHERE raised_at < ?", tx.now().minus(KEPT));
    }

    public int waiting() {
        return tx.sql().select("SELECT count(*) FROM outbox").mapTo(int.class).one();
    }

    public void add(String message) {
        if (new WorkspaceTable(tx).preference(WANTED).isPresent()) {
            tx.sql()
                    .execute(
                            "INSERT INTO outbox (id, raised_at, not_before, message) VALUES (" + tx.nextId("outbox")
                                    + ", ?, 0, ?)",
                            tx.now(),
                            message);
        }
    }
}
