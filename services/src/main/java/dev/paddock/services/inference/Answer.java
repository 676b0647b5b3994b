package dev.paddock.services.inference;

import org.jspecify.annotations.Nullable;

/**
 * A reply as a load test sees it. Times are on {@link System#nanoTime}'s scale.
 *
 * @param firstTokenNanos null unless it was streamed
 */
public record Answer(
        TokenUsage usage,
        long endNanos,
        @Nullable Long firstTokenNanos,
        @Nullable Double interTokenSeconds) {}
