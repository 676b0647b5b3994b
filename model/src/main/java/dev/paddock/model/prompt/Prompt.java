package dev.paddock.model.prompt;

/**
 * A prompt that fits the token limit.
 *
 * @param truncated whether any of the conversation was left out to make it fit
 */
public record Prompt(String text, int tokens, boolean truncated) {}
