package dev.paddock.services.monitoring.metrics;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.problem.Problem;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.UnreadableRowException;
import dev.paddock.services.deployment.TestTrafficTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;

/**
 * Each deployment's points. A fresh one is a row of its own, so that a scrape only appends. Every few minutes those
 * are packed into blocks, at each {@link Resolution}.
 */
public record MetricTable(Transaction tx) {
    /** Until then, another replica's part of the same moment may still come from Prometheus. */
    private static final Duration LOOSE = Duration.ofMinutes(2);

    private static final int EXPIRED_AT_ONCE = 2000;

    public void add(Map<DeploymentKey, List<MetricPoint>> points) {
        PreparedBatch batch = tx.sql()
                .prepareBatch("INSERT INTO metric_ticks (target, deployment, taken_s, points) VALUES (?, ?, ?, ?)");
        points.forEach((key, its) -> {
            if (!its.isEmpty()) {
                batch.add(key.target(), key.path(), its.getLast().time(), PackedPoints.pack(its));
            }
        });
        batch.execute();
    }

    /** Those whose step begins in the range, or holds its start. A range of ticks leaves its start out, so that two in a row share none. */
    public List<MetricPoint> read(DeploymentKey key, TimeRange range, Resolution resolution) {
        long from = resolution == Resolution.TICKS
                ? range.from().getEpochSecond() + 1
                : MetricPoint.floor(range.from().getEpochSecond(), resolution.step);
        // The newest point from Prometheus belongs to the tick that is yet to end.
        long to = range.to().getEpochSecond() + (range.to().plusSeconds(1).isAfter(tx.now()) ? MetricPoint.TICK : 0);
        List<MetricPoint> packed = points(
                key,
                tx.sql()
                        .select(
                                "SELECT points FROM metric_blocks WHERE target = ? AND deployment = ? AND step_s = ? AND starts_s BETWEEN ? AND ?",
                                key.target(),
                                key.path(),
                                resolution.step,
                                MetricPoint.floor(from, resolution.block),
                                to));
        List<MetricPoint> loose = points(
                key,
                tx.sql()
                        .select(
                                "SELECT points FROM metric_ticks WHERE target = ? AND deployment = ? AND taken_s >= ?",
                                key.target(),
                                key.path(),
                                from));
        return merged(packed.stream().filter(point -> point.time() >= from).toList(), loose, resolution).stream()
                .filter(point -> point.time() >= from && point.time() <= to)
                .toList();
    }

    /** Those of a target's deployments that have points to be packed. */
    public List<DeploymentKey> due(String target) {
        return tx.sql()
                .select(
                        "SELECT DISTINCT deployment FROM metric_ticks WHERE target = ? AND taken_s < ?",
                        target,
                        settled())
                .mapTo(String.class)
                .map(path -> DeploymentKey.parse(target, path))
                .list();
    }

    public void pack(DeploymentKey key) {
        tx.lock("metrics " + key.target() + " " + key.path());
        List<MetricPoint> loose = points(
                key,
                tx.sql()
                        .select(
                                "DELETE FROM metric_ticks WHERE target = ? AND deployment = ? AND taken_s < ? RETURNING points",
                                key.target(),
                                key.path(),
                                settled()));
        for (Resolution resolution : Resolution.values()) {
            loose.stream()
                    .collect(Collectors.groupingBy(point -> MetricPoint.floor(point.time(), resolution.block)))
                    .forEach((start, fresh) -> {
                        List<MetricPoint> stored = points(
                                key,
                                tx.sql()
                                        .select(
                                                "SELECT points FROM metric_blocks WHERE target = ? AND deployment = ? AND step_s = ? AND starts_s = ?",
                                                key.target(),
                                                key.path(),
                                                resolution.step,
                                                start));
                        tx.sql()
                                .execute(
                                        "INSERT INTO metric_blocks (target, deployment, step_s, starts_s, points) VALUES (?, ?, ?, ?, ?) ON CONFLICT (target, deployment, step_s, starts_s) DO UPDATE SET points = excluded.points",
                                        key.target(),
                                        key.path(),
                                        resolution.step,
                                        start,
                                        PackedPoints.pack(merged(stored, fresh, resolution)));
                    });
        }
    }

    /** @return whether there may be more to remove */
    public boolean expire() {
        new TestTrafficTable(tx).expire(tx.now().minus(Resolution.HOURS.kept));
        return Stream.of(Resolution.values())
                        .mapToInt(resolution -> tx.sql()
                                .execute(
                                        "DELETE FROM metric_blocks WHERE (target, deployment, step_s, starts_s) IN (SELECT target, deployment, step_s, starts_s FROM metric_blocks WHERE step_s = ? AND starts_s < ? LIMIT ?)",
                                        resolution.step,
                                        tx.now().minus(resolution.kept).getEpochSecond() - resolution.block,
                                        EXPIRED_AT_ONCE))
                        .sum()
                >= EXPIRED_AT_ONCE;
    }

    private long settled() {
        return tx.now().minus(LOOSE).getEpochSecond();
    }

    private static List<MetricPoint> merged(List<MetricPoint> packed, List<MetricPoint> loose, Resolution resolution) {
        return resolution == Resolution.TICKS
                ? MetricPoint.joinReplicas(
                        Stream.concat(packed.stream(), loose.stream()).toList())
                : MetricPoint.rollUp(
                        Stream.concat(packed.stream(), MetricPoint.joinReplicas(loose).stream())
                                .toList(),
                        resolution.step);
    }

    /** A damaged row is named, and leaves a gap. */
    private List<MetricPoint> points(DeploymentKey key, Query rows) {
        return rows.mapTo(byte[].class).list().stream()
                .flatMap(row -> tx
                        .ifReadable(() -> {
                            try {
                                return PackedPoints.unpack(row);
                            } catch (IOException e) {
                                throw new UnreadableRowException(new Problem(
                                        "Some stored metrics of " + key.name() + " are damaged.",
                                        "Its charts have a gap there. Restore a backup if that matters."));
                            }
                        })
                        .stream())
                .flatMap(List::stream)
                .toList();
    }
}
