package dev.paddock.model.sizing;

/**
 * What a model's layers keep for each request.
 *
 * @param splits the number of GPUs must divide this, which is the greatest common divisor of whatever is split among them
 * @param kvHeads zero for latent attention, whose cache every GPU holds whole
 * @param width the numbers that one head, or one latent layer, keeps for a token
 * @param window of the sliding layers, in tokens
 * @param stateLayers those with a state of fixed size in place of a cache
 * @param stateBytes of one such layer and request, on all GPUs together
 */
public record AttentionLayers(
        int splits,
        int kvHeads,
        int width,
        int fullLayers,
        int slidingLayers,
        int window,
        int stateLayers,
        long stateBytes) {
    /** Whether vLLM can spread it over that many GPUs. */
    public boolean splitsOver(int gpus) {
        return splits % gpus == 0 && (kvHeads % gpus == 0 || gpus % kvHeads == 0);
    }

    /** On one GPU. Where there are more GPUs than heads, each keeps a copy of one head. */
    long bytesPerLayerAndToken(int gpus, int bytesPerNumber) {
        return (long) Math.max(1, kvHeads / gpus) * width * bytesPerNumber;
    }
}
