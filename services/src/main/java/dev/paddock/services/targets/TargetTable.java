package dev.paddock.services.targets;

import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The cluster targets, and which target is the default. */
public final class TargetTable {
    private static final String DEFAULT = "default_target";

    private final Transaction tx;

    public TargetTable(Transaction tx) {
        this.tx = tx;
    }

    public List<ClusterSettings> all() {
        return tx.sql
                .select("SELECT settings FROM targets ORDER BY name")
                .map((row, _) -> Json.read(row.getString(1), ClusterSettings.class))
                .list();
    }

    public Optional<ClusterSettings> find(String name) {
        return all().stream().filter(settings -> settings.name().equals(name)).findFirst();
    }

    public void save(ClusterSettings settings) {
        tx.sql.execute(
                "INSERT INTO targets VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET settings = excluded.settings",
                settings.name(),
                Json.write(settings));
        tx.touchWorkspace();
    }

    public Set<String> readOnly() {
        return tx.sql
                .select("SELECT name FROM read_only_targets")
                .mapTo(String.class)
                .set();
    }

    public void setReadOnly(String name, boolean readOnly) {
        tx.sql.execute(
                readOnly
                        ? "INSERT INTO read_only_targets VALUES (?) ON CONFLICT (name) DO NOTHING"
                        : "DELETE FROM read_only_targets WHERE name = ?",
                name);
        submissionsOn(name).forEach(tx::touch);
        tx.touchWorkspace();
    }

    /** @throws ConflictException if it is read-only */
    public void requireWritable(String name) {
        if (tx.workspace().isSample()) {
            throw new ConflictException(Action.readOnly(Submission.SAMPLE));
        }
        if (readOnly().contains(name)) {
            throw new ConflictException(Action.readOnly(name));
        }
    }

    public void remove(String name) {
        tx.sql.execute("DELETE FROM targets WHERE name = ?", name);
        tx.policies().remove(name);
        tx.sql.execute("DELETE FROM preferences WHERE name = ? AND value = ?", DEFAULT, name);
    }

    public Optional<String> defaultName() {
        return tx.workspace().preference(DEFAULT);
    }

    public void setDefault(String name) {
        tx.workspace().setPreference(DEFAULT, name);
        tx.touchWorkspace();
    }

    /** Those that are not torn down. */
    public List<SubmissionId> submissionsOn(String name) {
        return tx.sql
                .select(
                        "SELECT id FROM submissions WHERE target = ? AND status <> 'torndown' ORDER BY created_at",
                        name)
                .map((row, _) -> SubmissionId.parse(row.getString(1)))
                .list();
    }
}
