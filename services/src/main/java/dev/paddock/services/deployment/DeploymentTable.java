package dev.paddock.services.deployment;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.Health;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.StoredProblem;
import dev.paddock.services.db.Transaction;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** One row per deployment. */
public record DeploymentTable(Transaction tx) {
    private record Row(
            DeploymentName name,
            String target,
            SubmissionId createdFor,
            int replicas,
            @Nullable String manifest,
            @Nullable String endpoint,
            @Nullable Instant answeredAt,
            int failedChecks,
            @Nullable String problem) {}

    public void create(Deployment planned) {
        tx.sql()
                .execute(
                        "INSERT INTO deployments (name, target, created_for, replicas, failed_checks) VALUES (?, ?, ?, ?, 0)",
                        planned.name(),
                        planned.target(),
                        planned.createdFor(),
                        planned.replicas());
    }

    public Map<DeploymentName, Deployment> all(Collection<DeploymentName> names) {
        return Columns.inBatches(names)
                .flatMap(some -> read(tx.sql()
                                .createQuery("SELECT * FROM deployments WHERE name IN (<names>)")
                                .bindList("names", some))
                        .stream())
                .collect(Collectors.toMap(Deployment::name, deployment -> deployment));
    }

    /** The one that has this name, or that the submission with this id refers to. */
    public List<Deployment> named(String nameOrId) {
        return read(tx.sql()
                .select(
                        "SELECT * FROM deployments WHERE name IN (?, (SELECT deployment FROM submissions WHERE id = ?))",
                        nameOrId,
                        nameOrId));
    }

    /** Those that refer to these weights, by name. */
    public List<Deployment> using(String weightsId) {
        return read(tx.sql().select("SELECT * FROM deployments WHERE weights_id = ? ORDER BY name", weightsId));
    }

    public Optional<String> weightsId(DeploymentName name) {
        return tx.sql()
                .select("SELECT weights_id FROM deployments WHERE name = ?", name)
                .mapTo(String.class)
                .findOne();
    }

    public void setWeights(DeploymentName name, @Nullable String weightsId) {
        update(name, "weights_id = ?", weightsId);
    }

    public void setReplicas(DeploymentName name, int replicas) {
        update(name, "replicas = ?", replicas);
    }

    void setManifest(DeploymentName name, String manifest) {
        update(name, "manifest = ?", tx.secrets().redact(manifest));
    }

    /** Its server has given a real completion there. */
    public void setServing(DeploymentName name, String endpoint) {
        update(name, "endpoint = ?, answered_at = ?, failed_checks = 0, problem = NULL", endpoint, tx.now());
    }

    /** Its server is gone, or is no longer this workspace's, and holds no GPU. */
    public void setReleased(DeploymentName name) {
        update(name, "endpoint = NULL, failed_checks = 0, problem = NULL");
        new GpuTable(tx).release(name);
    }

    /** For a completion that leaves the verdict on its health to others. */
    public void setAnswered(DeploymentName name) {
        tx.sql().execute("UPDATE deployments SET answered_at = ? WHERE name = ?", tx.now(), name);
    }

    /** This is written every half minute, so the feed is told only if the verdict has changed. */
    public void setHealth(Deployment deployment, Health health) {
        tx.lock(deployment.name());
        tx.sql()
                .execute(
                        "UPDATE deployments SET answered_at = ?, failed_checks = ?, problem = ? WHERE name = ?",
                        health.answeredAt(),
                        health.failedChecks(),
                        StoredProblem.COLUMN.write(health.problem(), tx.secrets()),
                        deployment.name());
        if (!Objects.equals(health.problem(), deployment.health().problem())) {
            tx.changed(Topic.STATE, deployment.createdFor());
        }
    }

    /** @param assignments a literal of this class, never a user's text */
    private void update(DeploymentName name, String assignments, @Nullable Object... values) {
        tx.lock(name);
        tx.changed(
                Topic.STATE,
                tx.sql()
                        .select(
                                "UPDATE deployments SET " + assignments + " WHERE name = ? RETURNING created_for",
                                Stream.concat(Arrays.stream(values), Stream.of(name))
                                        .toArray())
                        .mapTo(SubmissionId.class)
                        .one());
    }

    /** The next check replaces a problem that cannot be read. */
    private List<Deployment> read(Query query) {
        return query.mapTo(Row.class)
                .map(row -> new Deployment(
                        row.name(),
                        row.target(),
                        row.createdFor(),
                        row.replicas(),
                        row.manifest(),
                        row.endpoint(),
                        new Health(
                                row.answeredAt(),
                                row.failedChecks(),
                                Optional.ofNullable(row.problem())
                                        .flatMap(json ->
                                                tx.ifReadable(() -> StoredProblem.COLUMN.read(json, row.name())))
                                        .orElse(null))))
                .list();
    }
}
