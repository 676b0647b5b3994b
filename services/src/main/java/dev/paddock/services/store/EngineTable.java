package dev.paddock.services.store;

import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.files.Json;
import dev.paddock.services.process.ProcessId;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The engines that have announced themselves and not yet left. */
public final class EngineTable {
    /** How long a lease, or an engine's last sign of life, holds. */
    public static final Duration LEASE_TERM = Duration.ofSeconds(30);

    /** @param servesAll false for a command that waits for its own submissions only */
    public record Presence(String id, ProcessId process, boolean servesAll, boolean recentlySeen) {
        public boolean alive() {
            return recentlySeen && !process.ended();
        }
    }

    private final Transaction tx;

    EngineTable(Transaction tx) {
        this.tx = tx;
    }

    public void announce(String id, ProcessId process, boolean servesAll) {
        tx.sql.execute(
                "INSERT INTO engines VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at",
                id,
                Json.write(process),
                servesAll,
                tx.millis());
    }

    public List<Presence> all() {
        return tx.sql
                .select("SELECT * FROM engines")
                .map((row, _) -> new Presence(
                        row.getString("id"),
                        Json.read(row.getString("process"), ProcessId.class),
                        row.getBoolean("serves_all"),
                        Columns.time(row, "seen_at").plus(LEASE_TERM).isAfter(tx.now())))
                .list();
    }

    /** The submissions whose runs an engine holds. */
    public Set<SubmissionId> workOf(String id) {
        return tx.leases().ownedBy(id).stream().map(Lease::submission).collect(Collectors.toSet());
    }

    /** Forgets an engine and frees its runs for another. */
    public void remove(String id) {
        tx.leases().ownedBy(id).forEach(tx.leases()::release);
        tx.sql.execute("DELETE FROM engines WHERE id = ?", id);
    }
}
