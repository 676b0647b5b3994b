package dev.paddock.services.deployment;

import dev.paddock.model.sizing.AttentionLayers;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.services.db.JsonColumn;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link Footprint}. Its keys are released, and never change. */
record StoredFootprint(
        long weightBytes,
        long embeddingBytes,
        boolean quantized,
        @Nullable StoredAttention attention) {
    static final JsonColumn<Footprint> COLUMN =
            new JsonColumn<>("footprint", StoredFootprint.class, StoredFootprint::of, StoredFootprint::value);

    static StoredFootprint of(Footprint value) {
        return new StoredFootprint(
                value.weightBytes(),
                value.embeddingBytes(),
                value.quantized(),
                value.attention() == null ? null : StoredAttention.of(value.attention()));
    }

    Footprint value() {
        return new Footprint(weightBytes, embeddingBytes, quantized, attention == null ? null : attention.value());
    }

    record StoredAttention(
            int splits,
            int kvHeads,
            int width,
            int fullLayers,
            int slidingLayers,
            int window,
            int stateLayers,
            long stateBytes) {
        static StoredAttention of(AttentionLayers value) {
            return new StoredAttention(
                    value.splits(),
                    value.kvHeads(),
                    value.width(),
                    value.fullLayers(),
                    value.slidingLayers(),
                    value.window(),
                    value.stateLayers(),
                    value.stateBytes());
        }

        AttentionLayers value() {
            return new AttentionLayers(
                    splits, kvHeads, width, fullLayers, slidingLayers, window, stateLayers, stateBytes);
        }
    }
}
