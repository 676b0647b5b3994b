package dev.paddock.services.deployment;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** When Paddock has sent deployments traffic of its own, which raises no alert. */
public record TestTrafficTable(Transaction tx) {
    /** Marks that are closer than this are one test. */
    private static final Duration SAME_TEST = Duration.ofMinutes(5);

    private static final Duration RENEWED = Duration.ofSeconds(10);

    /** A request is counted at the scrape after its end, and a point's time is rounded down. */
    private static final Duration BEFORE = Duration.ofSeconds(MetricPoint.TICK);

    private static final Duration AFTER = Duration.ofSeconds(60);

    private record Row(String deployment, Instant startsAt, Instant endsAt) {}

    /**
     * Says that a test is under way now. It writes only every few seconds, so any request may call it.
     *
     * @return whether it wrote
     */
    public static boolean mark(Store store, DeploymentKey key) {
        boolean due =
                store.read(tx -> new TestTrafficTable(tx).latest(key, RENEWED)).isEmpty()
                        && store.whyReadOnly().isEmpty();
        if (due) {
            store.update(tx -> new TestTrafficTable(tx).extend(key));
        }
        return due;
    }

    /** By deployment, each as wide as the points that it can have touched. */
    public Map<DeploymentKey, List<TimeRange>> on(String target, Instant since) {
        return tx.sql()
                .select(
                        "SELECT * FROM test_traffic WHERE target = ? AND ends_at >= ? ORDER BY starts_at",
                        target,
                        since.minus(AFTER))
                .mapTo(Row.class)
                .collect(Collectors.groupingBy(
                        row -> DeploymentKey.parse(target, row.deployment()),
                        Collectors.mapping(
                                row -> new TimeRange(
                                        row.startsAt().minus(BEFORE),
                                        row.endsAt().plus(AFTER)),
                                Collectors.toList())));
    }

    public void expire(Instant before) {
        tx.sql().execute("DELETE FROM test_traffic WHERE ends_at < ?", before);
    }

    private Optional<Instant> latest(DeploymentKey key, Duration within) {
        return tx.sql()
                .select(
                        "SELECT starts_at FROM test_traffic WHERE target = ? AND deployment = ? AND ends_at > ? ORDER BY starts_at DESC LIMIT 1",
                        key.target(),
                        key.path(),
                        tx.now().minus(within))
                .mapTo(Instant.class)
                .findOne();
    }

    private void extend(DeploymentKey key) {
        tx.sql()
                .execute(
                        "INSERT INTO test_traffic (target, deployment, starts_at, ends_at) VALUES (?, ?, ?, ?) ON CONFLICT (target, deployment, starts_at) DO UPDATE SET ends_at = excluded.ends_at",
                        key.target(),
                        key.path(),
                        latest(key, SAME_TEST).orElse(tx.now()),
                        tx.now());
    }
}
