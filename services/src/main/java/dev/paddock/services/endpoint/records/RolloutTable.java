package dev.paddock.services.endpoint.records;

import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Transaction;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every rollout that an endpoint of a name has had. */
public record RolloutTable(Transaction tx) {
    private record Row(
            String endpoint,
            int number,
            SubmissionId submission,
            Rollout.State state,
            String startedBy,
            Instant startedAt,
            @Nullable Instant endedAt,
            String details) {}

    public void save(EndpointName name, Rollout rollout) {
        tx.sql()
                .execute(
                        """
   INSERT INTO rollouts (endpoint, number, submission, state, started_by, started_at, ended_at, details) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
   ON CONFLICT (endpoint, number) DO UPDATE SET state = excluded.state, ended_at = excluded.ended_at, details = excluded.details""",
                        name.value(),
                        rollout.number(),
                        rollout.submission(),
                        rollout.state(),
                        rollout.startedBy(),
                        rollout.startedAt(),
                        rollout.endedAt(),
                        StoredRollout.COLUMN.write(StoredRollout.of(rollout), tx.secrets()));
        tx.changed(Rollout.TOPIC);
    }

    public int nextNumber(EndpointName name) {
        return tx.sql()
                .select("SELECT coalesce(max(number), 0) + 1 FROM rollouts WHERE endpoint = ?", name.value())
                .mapTo(int.class)
                .one();
    }

    /** Each endpoint's latest, by its name. One from before an endpoint was removed and made again does not count. */
    Map<String, Rollout> latest() {
        var latest = new HashMap<String, Rollout>();
        tx.sql()
                .select(
                        "SELECT r.* FROM rollouts r JOIN endpoints e ON e.name = r.endpoint WHERE r.number > e.rollouts_before AND r.number = (SELECT max(number) FROM rollouts WHERE endpoint = e.name)")
                .mapTo(Row.class)
                .list()
                .forEach(row -> read(row).ifPresent(rollout -> latest.put(row.endpoint(), rollout)));
        return latest;
    }

    private Optional<Rollout> read(Row row) {
        return tx.ifReadable(() -> StoredRollout.COLUMN.read(row.details(), row.endpoint()))
                .map(details -> new Rollout(
                        row.number(),
                        row.submission(),
                        row.state(),
                        row.startedBy(),
                        row.startedAt(),
                        row.endedAt(),
                        details.plan().value(),
                        details.step().value(),
                        details.evidence()));
    }
}
