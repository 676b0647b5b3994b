package dev.paddock.services.deployment;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.services.db.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stretches of time for which deployments have held GPUs. */
public record GpuUsageTable(Transaction tx) {
    /** @param endsAt null while it goes on */
    public record Usage(
            String target,
            String deployment,
            String gpuType,
            int gpus,
            Instant startsAt,
            @Nullable Instant endsAt) {
        public DeploymentKey key() {
            return DeploymentKey.parse(target, deployment);
        }
    }

    /** Notes how many it holds from now on. */
    public void hold(DeploymentKey key, int gpus) {
        Optional<Usage> open = open(key);
        if (open.map(Usage::gpus).orElse(0) == gpus) {
            return;
        }
        tx.sql()
                .execute(
                        "UPDATE gpu_usage SET ends_at = ? WHERE target = ? AND deployment = ? AND ends_at IS NULL",
                        tx.now(),
                        key.target(),
                        key.path());
        if (gpus > 0) {
            tx.sql()
                    .execute(
                            "INSERT INTO gpu_usage (target, deployment, gpu_type, gpus, starts_at) VALUES (?, ?, ?, ?, ?)",
                            key.target(),
                            key.path(),
                            open.map(Usage::gpuType).orElse(""),
                            gpus,
                            tx.now());
        }
    }

    /** Gives a type to the stretches that have none. If the present one had another, it ends here. */
    public void setType(DeploymentKey key, String type) {
        open(key)
                .filter(usage -> !usage.gpuType().isEmpty() && !usage.gpuType().equals(type))
                .ifPresent(usage -> {
                    hold(key, 0);
                    hold(key, usage.gpus());
                });
        tx.sql()
                .execute(
                        "UPDATE gpu_usage SET gpu_type = ? WHERE target = ? AND deployment = ? AND gpu_type = ''",
                        type,
                        key.target(),
                        key.path());
    }

    public List<Usage> within(TimeRange range) {
        return tx.sql()
                .select(
                        "SELECT * FROM gpu_usage WHERE (ends_at IS NULL OR ends_at > ?) AND starts_at <= ?",
                        range.from(),
                        range.to())
                .mapTo(Usage.class)
                .list();
    }

    private Optional<Usage> open(DeploymentKey key) {
        return tx.sql()
                .select(
                        "SELECT * FROM gpu_usage WHERE target = ? AND deployment = ? AND ends_at IS NULL",
                        key.target(),
                        key.path())
                .mapTo(Usage.class)
                .findFirst();
    }
}
