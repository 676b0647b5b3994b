package dev.paddock.model.submission.spec;

/**
 * What a server is started with room for, and so the most that a version which shares it can ask.
 *
 * @param candidates replies that it samples at once for one request
 */
public record Capacity(int contextTokens, int candidates) {
    /** Room for either. */
    public Capacity or(Capacity other) {
        return new Capacity(Math.max(contextTokens, other.contextTokens), Math.max(candidates, other.candidates));
    }
}
