package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Watch;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.GpuUsageTable;
import dev.paddock.services.monitoring.alerts.AlertTable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** One row for each deployment that is or was monitored, with what the last look at it found. */
public record MonitoredTable(Transaction tx) {
    /** A look has been recorded, or a watch has changed. */
    static final Topic TOPIC = new Topic("monitoring");

    /** A watched deployment has come or gone. */
    static final Topic MEMBERS = new Topic("watched");

    private record Row(
            String target,
            String deployment,
            @Nullable String url,
            @Nullable String model,
            @Nullable String caFile,
            boolean sendKey,
            boolean probe,
            Instant addedAt,
            @Nullable Instant goneAt,
            @Nullable String status,
            @Nullable Instant readUntil) {}

    /** For a target that is being removed. Its history stays. */
    public void retireAll(String target) {
        lock(target);
        current(target).keySet().forEach(this::retire);
        var alerts = new AlertTable(tx);
        alerts.open().stream()
                .filter(alert -> alert.scope().target().equals(target))
                .forEach(alerts::resolve);
    }

    /** How many deployments are watched now, on the targets that have any. */
    public Map<String, Long> watchedByTarget() {
        return tx.sql()
                .select("SELECT target FROM monitored WHERE gone_at IS NULL AND deployment LIKE '%/%'")
                .mapTo(String.class)
                .collect(Collectors.groupingBy(target -> target, Collectors.counting()));
    }

    /** Records a look at each. */
    public void saveStatuses(
            Map<DeploymentKey, DeploymentStatus> statuses, Function<DeploymentKey, @Nullable Instant> readUntil) {
        PreparedBatch batch = tx.sql().prepareBatch("""
            INSERT INTO monitored (target, deployment, send_key, probe, added_at, status, read_until) VALUES (?, ?, FALSE, FALSE, ?, ?, nullif(?, 0))
            ON CONFLICT (target, deployment) DO UPDATE SET gone_at = NULL, status = excluded.status, read_until = excluded.read_until""");
        statuses.forEach((key, status) -> batch.add(
                key.target(),
                key.path(),
                tx.now(),
                StoredStatus.COLUMN.write(status, tx.secrets()),
                requireNonNullElse(readUntil.apply(key), Instant.EPOCH)));
        batch.execute();
        tx.changed(TOPIC);
    }

    /** Holds off the other writers of a target's rows. */
    void lock(String target) {
        tx.lock("monitored " + target);
    }

    Map<DeploymentKey, Monitored> current(String target) {
        return read("target = ? AND gone_at IS NULL", target).stream()
                .collect(Collectors.toMap(Monitored::key, row -> row));
    }

    /** How far each current one's metrics have been read. */
    Map<DeploymentKey, Optional<Instant>> cursors(String target) {
        record Cursor(String deployment, @Nullable Instant readUntil) {}
        return tx.sql()
                .select("SELECT deployment, read_until FROM monitored WHERE target = ? AND gone_at IS NULL", target)
                .mapTo(Cursor.class)
                .collect(Collectors.toMap(
                        row -> DeploymentKey.parse(target, row.deployment()),
                        row -> Optional.ofNullable(row.readUntil())));
    }

    List<Monitored> current() {
        return read("gone_at IS NULL");
    }

    Optional<Monitored> find(DeploymentKey key) {
        return read("target = ? AND deployment = ?", key.target(), key.path()).stream()
                .findFirst();
    }

    /** Those that have this name or this path, on any target. */
    List<Monitored> named(String name) {
        return read(
                "deployment IN (?, ?, ?, ?, ?)",
                Stream.of(DeploymentKey.Origin.values())
                        .map(origin -> new DeploymentKey("", origin, name).path())
                        .toArray());
    }

    void saveWatch(DeploymentKey key, Watch watch) {
        lock(key.target());
        tx.sql()
                .execute(
                        """
            INSERT INTO monitored (target, deployment, url, model, ca_file, send_key, probe, added_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (target, deployment) DO UPDATE SET url = excluded.url, model = excluded.model, ca_file = excluded.ca_file,
                send_key = excluded.send_key, probe = excluded.probe, gone_at = NULL""",
                        key.target(),
                        key.path(),
                        watch.url(),
                        watch.model(),
                        watch.caFile(),
                        watch.sendKey(),
                        watch.probe(),
                        tx.now());
        tx.changed(MEMBERS);
        tx.changed(TOPIC);
    }

    /** It is no longer there, or no longer watched. A successor of the same name is not probed on its predecessor's leave. */
    void retire(DeploymentKey key) {
        lock(key.target());
        Instant lastSeen =
                find(key).map(Monitored::status).map(DeploymentStatus::seenAt).orElse(tx.now());
        tx.sql()
                .execute(
                        "UPDATE monitored SET gone_at = ?, probe = FALSE, status = NULL WHERE target = ? AND deployment = ?",
                        tx.now(),
                        key.target(),
                        key.path());
        if (!key.owned()) {
            new GpuUsageTable(tx.at(lastSeen)).hold(key, 0);
            tx.changed(MEMBERS);
        }
        tx.changed(TOPIC);
        var alerts = new AlertTable(tx);
        alerts.open().stream()
                .filter(alert -> alert.scope().equals(AlertScope.of(key)))
                .forEach(alerts::resolve);
    }

    /** @param condition a literal of this class, never a user's text */
    private List<Monitored> read(String condition, Object... values) {
        return tx.sql().select("SELECT * FROM monitored WHERE " + condition, values).mapTo(Row.class).list().stream()
                .map(row -> new Monitored(
                        DeploymentKey.parse(row.target(), row.deployment()),
                        new Watch(row.url(), row.model(), row.caFile(), row.sendKey(), row.probe()),
                        row.addedAt(),
                        row.goneAt(),
                        // The next look replaces a status that cannot be read.
                        Optional.ofNullable(row.status())
                                .flatMap(json -> tx.ifReadable(() -> StoredStatus.COLUMN.read(json, row.deployment())))
                                .orElse(null),
                        row.readUntil()))
                .toList();
    }
}
