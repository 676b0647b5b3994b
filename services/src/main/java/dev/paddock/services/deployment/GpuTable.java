package dev.paddock.services.deployment;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.services.db.Transaction;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Who holds GPUs under a target's cap, and who is in line for them. A deployment has at most one claim. */
public record GpuTable(Transaction tx) {
    public static final int NO_CAP = Integer.MAX_VALUE;

    /** A deployment that has stopped asking, because no engine works on it, must not hold up those behind it. */
    private static final Duration PLACE_KEPT = Duration.ofSeconds(60);

    /** @param ahead how many asked earlier and are still waiting */
    public record Place(int ahead, int held) {}

    /** Grants the GPUs in order of asking. Empty if they are granted, and otherwise its place in line. */
    public Optional<Place> claim(Deployment deployment, int perReplica, int replicas, int cap) {
        int gpus = perReplica * replicas;
        DeploymentName name = deployment.name();
        tx.lock(name);
        if (cap != NO_CAP) {
            lockCap(deployment.target());
        }
        int mine = held(name);
        tx.sql().execute("""
                INSERT INTO gpu_claims (deployment, target, gpus, per_replica, turn, asked_at) VALUES (?, ?, 0, ?, (SELECT coalesce(max(turn), 0) + 1 FROM gpu_claims), ?)
                ON CONFLICT (deployment) DO UPDATE SET per_replica = excluded.per_replica, asked_at = excluded.asked_at""", name, deployment.target(), perReplica, tx.now());
        int ahead = tx.sql()
                .select("""
                SELECT count(*) FROM gpu_claims WHERE target = ? AND gpus = 0 AND asked_at > ?
                  AND turn < (SELECT turn FROM gpu_claims WHERE deployment = ?)""", deployment.target(), tx.now().minus(PLACE_KEPT), name)
                .mapTo(int.class)
                .one();
        int held = heldOn(deployment.target());
        if (gpus > mine && (ahead > 0 || held - mine + gpus > cap)) {
            return Optional.of(new Place(ahead, held));
        }
        set(name, gpus);
        return Optional.empty();
    }

    /** Keeps others from being granted GPUs on the target until this transaction ends. */
    public void lockCap(String target) {
        tx.lock("gpus " + target);
    }

    /** Changes a claim that exists, whatever the cap. */
    public void set(DeploymentName name, int gpus) {
        tx.sql().execute("UPDATE gpu_claims SET gpus = ? WHERE deployment = ?", gpus, name);
        recordUsage(name);
    }

    /** Gives a claim to a deployment that has none. */
    public void handOver(DeploymentName from, DeploymentName to) {
        tx.lock(to);
        tx.sql()
                .execute(
                        "UPDATE gpu_claims SET deployment = ? WHERE deployment = ? AND NOT EXISTS (SELECT 1 FROM gpu_claims WHERE deployment = ?)",
                        to,
                        from,
                        to);
        recordUsage(from);
        recordUsage(to);
    }

    public void release(DeploymentName name) {
        tx.sql().execute("DELETE FROM gpu_claims WHERE deployment = ?", name);
        recordUsage(name);
    }

    public int held(DeploymentName name) {
        return tx.sql()
                .select("SELECT coalesce(sum(gpus), 0) FROM gpu_claims WHERE deployment = ?", name)
                .mapTo(int.class)
                .one();
    }

    /** Whether it has asked for GPUs, and is still in line. */
    public boolean isQueued(DeploymentName name) {
        return tx.sql()
                .select("SELECT count(*) > 0 FROM gpu_claims WHERE deployment = ? AND gpus = 0", name)
                .mapTo(boolean.class)
                .one();
    }

    public int perReplica(DeploymentName name) {
        return tx.sql()
                .select("SELECT coalesce(sum(per_replica), 0) FROM gpu_claims WHERE deployment = ?", name)
                .mapTo(int.class)
                .one();
    }

    /** By target. */
    public Map<String, Integer> heldByTarget() {
        return tx.sql()
                .select("SELECT target, sum(gpus) FROM gpu_claims GROUP BY target")
                .map((row, _) -> Map.entry(row.getString(1), row.getInt(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public Map<DeploymentName, Integer> heldByDeployment() {
        record Row(DeploymentName deployment, int gpus) {}
        return tx.sql()
                .select("SELECT deployment, gpus FROM gpu_claims")
                .mapTo(Row.class)
                .collect(Collectors.toMap(Row::deployment, Row::gpus));
    }

    public int heldOn(String target) {
        return tx.sql()
                .select("SELECT coalesce(sum(gpus), 0) FROM gpu_claims WHERE target = ?", target)
                .mapTo(int.class)
                .one();
    }

    private void recordUsage(DeploymentName name) {
        tx.sql()
                .select("SELECT target FROM deployments WHERE name = ?", name)
                .mapTo(String.class)
                .findOne()
                .ifPresent(target -> new GpuUsageTable(tx)
                        .hold(new DeploymentKey(target, DeploymentKey.Origin.OWNED, name.value()), held(name)));
    }
}
