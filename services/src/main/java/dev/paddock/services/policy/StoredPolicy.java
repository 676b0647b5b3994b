package dev.paddock.services.policy;

import dev.paddock.model.policy.Policy;
import dev.paddock.model.rating.Pool;
import dev.paddock.services.db.JsonColumn;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link Policy}. Its keys are released, and never change. */
record StoredPolicy(
        boolean enabled,
        Pool pool,
        int minBattles,
        @Nullable Integer topK,
        @Nullable Double floor,
        @Nullable Double minSafety,
        @Nullable Double teardownAfterDays,
        int maxRemovals) {
    static final JsonColumn<Policy> COLUMN =
            new JsonColumn<>("policy", StoredPolicy.class, StoredPolicy::of, StoredPolicy::value);

    static StoredPolicy of(Policy value) {
        return new StoredPolicy(
                value.enabled(),
                value.pool(),
                value.minBattles(),
                value.topK(),
                value.floor(),
                value.minSafety(),
                value.teardownAfterDays(),
                value.maxRemovals());
    }

    Policy value() {
        return new Policy(enabled, pool, minBattles, topK, floor, minSafety, teardownAfterDays, maxRemovals);
    }
}
