package dev.paddock.services.engine;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.process.ProcessId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The engines that have announced themselves and not yet left. */
public final class EngineTable {
    /** How long a lease, or an engine's last sign of life, holds. */
    public static final Duration LEASE_TERM = Duration.ofSeconds(30);

    /** @param ended whether it ran on this computer, and its process is seen to be gone */
    public record Presence(String id, ProcessId process, EngineRole role, Instant seenAt, boolean ended) {
        public boolean aliveAt(Instant now) {
            return !ended && seenAt.plus(LEASE_TERM).isAfter(now);
        }
    }

    private final Transaction tx;

    public EngineTable(Transaction tx) {
        this.tx = tx;
    }

    /** The feed is told of a newcomer, but not of every sign of life. */
    public void announce(String id, ProcessId process, EngineRole role) {
        if (tx.sql.execute("UPDATE engines SET seen_at = ? WHERE id = ?", tx.millis(), id) == 0) {
            tx.sql.execute(
                    "INSERT INTO engines VALUES (?, ?, ?, ?, ?)",
                    id,
                    Json.write(process),
                    role.kind() != EngineRole.Mode.COMMAND,
                    tx.millis(),
                    Json.write(role));
            tx.touchWorkspace();
        }
    }

    public List<Presence> all() {
        return tx.sql
                .select("SELECT * FROM engines ORDER BY id")
                .map((row, _) -> {
                    ProcessId process = Json.read(row.getString("process"), ProcessId.class);
                    EngineRole role = requireNonNullElse(
                            Columns.optionalJson(row, "duty", EngineRole.class),
                            new EngineRole(
                                    row.getBoolean("serves_all") ? EngineRole.Mode.ENGINE : EngineRole.Mode.COMMAND,
                                    "",
                                    Submission.LOCAL_TARGET,
                                    true));
                    // Two computers may have the same host name.
                    return new Presence(
                            row.getString("id"),
                            process,
                            role,
                            Columns.time(row, "seen_at"),
                            role.computer().equals(tx.localTarget) && process.ended());
                })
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
        tx.touchWorkspace();
    }
}
