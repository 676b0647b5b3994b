package dev.paddock.services.monitoring;

import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When an engine last looked at each target, and since when that has failed. */
public record TargetLookTable(Transaction tx) {
    private record Row(Instant lookedAt, @Nullable Instant failingSince) {}

    public Optional<Instant> lookedAt(String target) {
        return find(target).map(Row::lookedAt);
    }

    /** @return for how long it has failed at every look, whichever engines made them */
    public Duration record(String target, boolean failed) {
        Instant since = find(target)
                .filter(last -> last.lookedAt().plus(Coverage.GRACE).isAfter(tx.now()))
                .map(Row::failingSince)
                .orElse(tx.now());
        tx.sql()
                .execute(
                        "INSERT INTO target_looks (target, looked_at, failing_since) VALUES (?, ?, ?) ON CONFLICT (target) DO UPDATE SET looked_at = excluded.looked_at, failing_since = excluded.failing_since",
                        target,
                        tx.now(),
                        failed ? since : null);
        return Duration.between(since, tx.now());
    }

    private Optional<Row> find(String target) {
        return tx.sql()
                .select("SELECT looked_at, failing_since FROM target_looks WHERE target = ?", target)
                .mapTo(Row.class)
                .findOne();
    }
}
