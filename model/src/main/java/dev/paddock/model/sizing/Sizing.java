package dev.paddock.model.sizing;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * How a model would be served.
 *
 * @param gpus of one replica
 * @param cache null for an unknown architecture
 * @param objection why it cannot be served so; null if it can
 * @param warning what makes the answer doubtful; null if nothing
 */
public record Sizing(
        long weightBytes,
        int gpus,
        int gpuMemoryGb,
        @Nullable CacheEstimate cache,
        @Nullable Problem objection,
        @Nullable String warning) {
    public boolean fits() {
        return objection == null;
    }

    /** @throws StageException unless it fits */
    public Sizing required() {
        if (objection != null) {
            throw new StageException(new Outcome.Failed(objection));
        }
        return this;
    }

    /** In one sentence. */
    public String describe() {
        if (objection != null) {
            return objection.cause();
        }
        return Units.bytes(weightBytes) + " of weights on " + Units.count(gpus, "GPU") + " of " + gpuMemoryGb + " GB"
                + (cache == null
                        ? ". The cache is unknown, so that count allows a fifth more than the weights."
                        : " leave a cache of " + cache.tokens() + " tokens, for " + cache.replies()
                                + " replies at once.");
    }
}
