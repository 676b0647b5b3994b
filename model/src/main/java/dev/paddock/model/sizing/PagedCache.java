package dev.paddock.model.sizing;

import dev.paddock.model.submission.spec.GenerationParams;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/**
 * How vLLM lays the key-value cache out on each GPU. It sorts the layers into groups of one kind and of equal size, and gives
 * each group whole blocks.
 *
 * @param bytesPerNumber 2, or 1 for an FP8 cache
 * @param tokensInFlight what one step may compute, which a sliding layer keeps beside its window
 */
public record PagedCache(AttentionLayers attention, int gpus, int bytesPerNumber, int tokensInFlight) {
    private static final int BLOCK_TOKENS = 16;

    /** With prefix caching, a request keeps its present state and the one before. */
    private static final int BLOCKS_PER_STATE = 2;

    public long bytesPerToken() {
        return (attention.fullLayers() + attention.slidingLayers()) * layerBytes();
    }

    /** The size that vLLM logs. Unless every layer has full attention, it depends on the context. */
    public long tokens(long cacheBytes, int contextTokens) {
        return attention.slidingLayers() + attention.stateLayers() == 0
                ? blocks(cacheBytes) * blockTokens()
                : blocks(cacheBytes) * contextTokens / blocksOf(contextTokens, 0, 1);
    }

    /** How many replies of the greatest length it holds at once. The candidates of one share its prompt. */
    long replies(long cacheBytes, GenerationParams params) {
        return blocks(cacheBytes) / blocksOf(params.maxInputTokens(), params.maxOutputTokens(), params.bestOf());
    }

    private long blocks(long cacheBytes) {
        return Math.max(0, cacheBytes) / (groupSize() * blockTokens() * layerBytes());
    }

    private long blocksOf(int prompt, int output, int candidates) {
        long block = blockTokens();
        long outputs = candidates * Math.ceilDiv(output, block);
        long inWindow = Math.min(attention.window() - 1L + tokensInFlight, prompt);
        return groups(attention.fullLayers()) * (Math.ceilDiv(prompt, block) + outputs)
                + groups(attention.slidingLayers()) * (Math.ceilDiv(inWindow, block) + 1 + outputs)
                + groups(attention.stateLayers()) * BLOCKS_PER_STATE * candidates;
    }

    /** All blocks have one size, so they grow until one holds a state. */
    private long blockTokens() {
        return BLOCK_TOKENS * Math.max(1, Math.ceilDiv(attention.stateBytes() / gpus, BLOCK_TOKENS * layerBytes()));
    }

    private long groups(int layers) {
        return Math.ceilDiv(layers, groupSize());
    }

    /** The rarest kind sets it, unless the counts are so close that padding to the largest wastes less. */
    private int groupSize() {
        IntSummaryStatistics counts = IntStream.of(
                        attention.fullLayers(), attention.slidingLayers(), attention.stateLayers())
                .filter(count -> count > 0)
                .summaryStatistics();
        return counts.getMax() < 1.5 * counts.getMin() ? counts.getMax() : counts.getMin();
    }

    private long layerBytes() {
        return attention.bytesPerLayerAndToken(gpus, bytesPerNumber);
    }
}
