package dev.paddock.services.engine;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.process.ProcessId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The engines that have announced themselves and not yet left. */
public record EngineTable(Transaction tx) {

    /** How long a lease, or an engine's last sign of life, holds. */
    public static final Duration LEASE_TERM = Duration.ofSeconds(30);

    /** @param ended whether it ran on this computer, and its process is seen to be gone */
    public record Presence(String id, ProcessId process, EngineRole role, Instant seenAt, boolean ended) {
        public boolean aliveAt(Instant now) {
            return !ended && seenAt.plus(LEASE_TERM).isAfter(now);
        }
    }

    private record Row(
            String id,
            String process,
            boolean servesAll,
            Instant seenAt,
            @Nullable String duty) {}

    /** It writes only the engine's own row. The feed is told of a newcomer, but not of every sign of life. */
    public void announce(String id, ProcessId process, EngineRole role) {
        if (tx.sql().execute("UPDATE engines SET seen_at = ? WHERE id = ?", tx.now(), id) == 0) {
            tx.sql()
                    .execute(
                            "INSERT INTO engines (id, process, serves_all, seen_at, duty) VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
                            id,
                            StoredProcessId.COLUMN.write(process),
                            role.kind() != EngineRole.Mode.COMMAND,
                            tx.now(),
                            StoredEngineRole.COLUMN.write(role));
            tx.changed(Topic.ENGINES);
        }
    }

    public List<Presence> all() {
        return tx.sql().select("SELECT * FROM engines ORDER BY id").mapTo(Row.class).list().stream()
                .flatMap(row -> tx.ifReadable(() -> presence(row)).stream())
                .toList();
    }

    /** Forgets an engine and frees its runs for another. */
    public void remove(String id) {
        var leases = new LeaseTable(tx);
        List<Lease> owned = leases.ownedBy(id);
        tx.lockAll(owned.stream().map(lease -> lease.subject().key()).toList());
        owned.forEach(leases::release);
        tx.sql().execute("DELETE FROM engines WHERE id = ?", id);
        tx.changed(Topic.ENGINES);
    }

    private Presence presence(Row row) {
        String owner = "the engine " + row.id();
        ProcessId process = StoredProcessId.COLUMN.read(row.process(), owner);
        EngineRole role = requireNonNullElse(
                StoredEngineRole.COLUMN.readNullable(row.duty(), owner),
                new EngineRole(
                        row.servesAll() ? EngineRole.Mode.ENGINE : EngineRole.Mode.COMMAND, "", TargetId.LOCAL, true));
        // Two computers may have the same host name.
        return new Presence(
                row.id(), process, role, row.seenAt(), role.computer().equals(tx.localTarget()) && process.ended());
    }
}
