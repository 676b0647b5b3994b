package dev.paddock.model.sizing;

import dev.paddock.model.text.Units;

/** The key-value cache that is expected. It is a range because vLLM's own needs are known only once it has started. */
public record CacheEstimate(long bytesPerToken, long tokensLow, long tokensHigh, long repliesLow, long repliesHigh) {
    public String tokens() {
        return range(tokensLow, tokensHigh);
    }

    public String replies() {
        return range(repliesLow, repliesHigh);
    }

    private static String range(long low, long high) {
        return low == high ? Units.number(low) : Units.number(low) + " to " + Units.number(high);
    }
}
