package dev.paddock.services.deployment;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.Health;
import dev.paddock.model.sizing.CacheEstimate;
import dev.paddock.model.sizing.CacheSize;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.spec.Capacity;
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
            @Nullable String problem,
            @Nullable Integer contextTokens,
            @Nullable Integer candidates,
            @Nullable Long cacheLow,
            @Nullable Long cacheHigh,
            @Nullable Long cacheTokens) {}

    public void create(Deployment planned) {
        Capacity capacity = requireNonNull(planned.capacity());
        tx.sql()
                .execute(
                        "INSERT INTO deployments (name, target, created_for, replicas, context_tokens, candidates, failed_checks) VALUES (?, ?, ?, ?, ?, ?, 0)",
                        planned.name(),
                        planned.target(),
                        planned.createdFor(),
                        planned.replicas(),
                        capacity.contextTokens(),
                        capacity.candidates());
        new HoldTable(tx).set(planned.name(), planned.createdFor(), HoldTable.Hold.SERVER);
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

    /** Only before its server starts, or to what it was started with. */
    public void setCapacity(DeploymentName name, Capacity capacity) {
        update(name, "context_tokens = ?, candidates = ?", capacity.contextTokens(), capacity.candidates());
    }

    /** Empty for a model that is sized by the bytes of its files. */
    public Optional<Footprint> footprint(DeploymentName name) {
        return tx.sql()
                .select("SELECT footprint FROM deployments WHERE name = ?", name)
                .mapTo(String.class)
                .findOne()
                .map(json -> StoredFootprint.COLUMN.read(json, name));
    }

    public void setFootprint(DeploymentName name, Footprint footprint) {
        update(name, "footprint = ?", StoredFootprint.COLUMN.write(footprint));
    }

    /** For a server that is about to start. */
    void setManifest(DeploymentName name, String manifest, @Nullable CacheEstimate cache) {
        update(
                name,
                "manifest = ?, cache_low = ?, cache_high = ?, cache_tokens = NULL",
                tx.secrets().redact(manifest),
                cache == null ? null : cache.tokensLow(),
                cache == null ? null : cache.tokensHigh());
    }

    void setCacheTokens(DeploymentName name, long tokens) {
        update(name, "cache_tokens = ?", tokens);
    }

    /** Its server has given a real completion there. */
    public void setServing(DeploymentName name, String endpoint) {
        update(name, "endpoint = ?, answered_at = ?, failed_checks = 0, problem = NULL", endpoint, tx.now());
    }

    /** Its server is gone, or is no longer this workspace's, and holds no GPU. */
    public void setReleased(DeploymentName name) {
        update(name, "endpoint = NULL, failed_checks = 0, problem = NULL");
        new GpuTable(tx).release(name);
        var holds = new HoldTable(tx);
        holds.on(name).forEach((id, hold) -> {
            if (hold != HoldTable.Hold.WEIGHTS) {
                holds.set(name, id, HoldTable.Hold.WEIGHTS);
            }
        });
    }

    /** Its server is gone, and those that share it keep its GPUs for the next one. */
    public void setRestarting(DeploymentName name) {
        update(name, "endpoint = NULL");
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
            new HoldTable(tx).announce(deployment.name());
        }
    }

    /** @param assignments a literal of this class, never a user's text */
    private void update(DeploymentName name, String assignments, @Nullable Object... values) {
        tx.lock(name);
        tx.sql()
                .execute(
                        "UPDATE deployments SET " + assignments + " WHERE name = ?",
                        Stream.concat(Arrays.stream(values), Stream.of(name)).toArray());
        new HoldTable(tx).announce(name);
    }

    /** The next check replaces a problem that cannot be read. */
    private List<Deployment> read(Query query) {
        List<Row> rows = query.mapTo(Row.class).list();
        Map<DeploymentName, List<SubmissionId>> users =
                new HoldTable(tx).users(rows.stream().map(Row::name).toList());
        return rows.stream()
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
                                        .orElse(null)),
                        users.getOrDefault(row.name(), List.of()),
                        row.contextTokens() == null || row.candidates() == null
                                ? null
                                : new Capacity(row.contextTokens(), row.candidates()),
                        new CacheSize(row.cacheLow(), row.cacheHigh(), row.cacheTokens())))
                .toList();
    }
}
