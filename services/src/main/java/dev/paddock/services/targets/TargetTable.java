package dev.paddock.services.targets;

import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.WorkspaceTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The cluster targets, which targets are read-only, and which is the default. */
public record TargetTable(Transaction tx) {
    private static final String DEFAULT = "default_target";

    private record Row(String name, String settings) {
        ClusterSettings parse() {
            return StoredClusterSettings.COLUMN.read(settings, "the target " + name);
        }
    }

    public List<String> names() {
        return tx.sql()
                .select("SELECT name FROM targets ORDER BY name")
                .mapTo(String.class)
                .list();
    }

    public boolean hasSubmissions(String name) {
        return tx.sql()
                .select("SELECT EXISTS (SELECT 1 FROM submissions WHERE target = ?)", name)
                .mapTo(boolean.class)
                .one();
    }

    /** Those that can be read. */
    public List<ClusterSettings> all() {
        return tx.sql().select("SELECT name, settings FROM targets ORDER BY name").mapTo(Row.class).list().stream()
                .flatMap(row -> tx.ifReadable(row::parse).stream())
                .toList();
    }

    public Optional<ClusterSettings> find(String name) {
        return tx.sql()
                .select("SELECT name, settings FROM targets WHERE name = ?", name)
                .mapTo(Row.class)
                .findOne()
                .map(Row::parse);
    }

    /** Keeps the target from being changed or removed until this transaction ends. Any number may do so at once. */
    public void preventChanges(String name) {
        tx.lockShared("target " + name);
    }

    /** Waits for those that {@link #preventChanges prevent changes}, and holds off new ones. */
    public void lock(String name) {
        tx.lock("target " + name);
    }

    public void save(ClusterSettings settings) {
        lock(settings.name());
        tx.sql()
                .execute(
                        "INSERT INTO targets (name, settings) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET settings = excluded.settings",
                        settings.name(),
                        StoredClusterSettings.COLUMN.write(settings));
        tx.changed(Topic.TARGETS);
    }

    public Set<String> watchOnly() {
        return all().stream()
                .filter(ClusterSettings::watchOnly)
                .map(ClusterSettings::name)
                .collect(Collectors.toSet());
    }

    public Set<String> readOnly() {
        return tx.sql()
                .select("SELECT name FROM read_only_targets")
                .mapTo(String.class)
                .set();
    }

    public boolean isSample() {
        return readOnly().contains(TargetId.SAMPLE.name());
    }

    public void setReadOnly(String name, boolean readOnly) {
        lock(name);
        tx.sql()
                .execute(
                        readOnly
                                ? "INSERT INTO read_only_targets (name) VALUES (?) ON CONFLICT (name) DO NOTHING"
                                : "DELETE FROM read_only_targets WHERE name = ?",
                        name);
        tx.changed(Topic.STATE);
        tx.changed(Topic.TARGETS);
    }

    /** @throws ConflictException if it is read-only */
    public void requireWritable(String name) {
        preventChanges(name);
        Set<String> readOnly = readOnly();
        for (TargetId target : List.of(TargetId.SAMPLE, TargetId.parse(name))) {
            if (readOnly.contains(target.name())) {
                throw new ConflictException(target.readOnly());
            }
        }
    }

    public void remove(String name) {
        lock(name);
        tx.sql().execute("DELETE FROM targets WHERE name = ?", name);
        if (defaultName().equals(Optional.of(name))) {
            new WorkspaceTable(tx).setPreference(DEFAULT, null);
        }
        tx.changed(Topic.TARGETS);
    }

    public Optional<String> defaultName() {
        return new WorkspaceTable(tx).preference(DEFAULT);
    }

    public void setDefault(String name) {
        new WorkspaceTable(tx).setPreference(DEFAULT, name);
        tx.changed(Topic.TARGETS);
    }
}
