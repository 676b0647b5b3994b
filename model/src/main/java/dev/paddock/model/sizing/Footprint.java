package dev.paddock.model.sizing;

import dev.paddock.model.submission.spec.Spec;
import org.jspecify.annotations.Nullable;

/**
 * What sizing needs to know of a model.
 *
 * @param weightBytes as a GPU holds them before Paddock quantizes anything
 * @param embeddingBytes the part of those that no quantizer touches
 * @param quantized whether it comes quantized, and so is served as it is
 * @param attention null for an architecture whose cache Paddock cannot work out
 */
public record Footprint(
        long weightBytes,
        long embeddingBytes,
        boolean quantized,
        @Nullable AttentionLayers attention) {
    /** Four bits of sixteen, and a scale and a zero point for each group of 128. */
    private static final double W4A16_SHARE = 0.26;

    /** For a model of which only the size is known. */
    public static Footprint unknown(long weightBytes) {
        return new Footprint(weightBytes, 0, true, null);
    }

    /** As it is expected to be after that quantization. */
    public Footprint after(String quantization) {
        if (quantized || quantization.equals(Spec.UNQUANTIZED)) {
            return this;
        }
        double share = quantization.equals("fp8") ? 0.5 : W4A16_SHARE;
        return ofQuantized(embeddingBytes + Math.round((weightBytes - embeddingBytes) * share));
    }

    /** Once the quantized files are there, and their size is known. */
    public Footprint ofQuantized(long bytes) {
        return new Footprint(bytes, embeddingBytes, true, attention);
    }
}
