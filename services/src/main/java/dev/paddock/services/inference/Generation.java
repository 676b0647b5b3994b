package dev.paddock.services.inference;

/**
 * A reply for a caller.
 *
 * @param text what has not already been passed on as it was written
 * @param cutShort whether it ran into the limit on tokens
 * @param truncated whether the conversation was cut to fit
 * @param rewarded false if the reward model failed, and the likeliest candidate was taken
 */
public record Generation(String text, boolean cutShort, TokenUsage usage, boolean truncated, boolean rewarded) {}
