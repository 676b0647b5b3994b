package dev.paddock.model.problem;

import org.jspecify.annotations.Nullable;

/**
 * What a server lacked, so that a resubmission can offer the fix.
 *
 * @param tokens the longest context that would have fitted; null where that is not known
 */
public record Shortage(Kind kind, @Nullable Integer tokens) {
    public static final Shortage GPU_MEMORY = new Shortage(Kind.GPU_MEMORY, null);

    /** The store keeps these names. */
    public enum Kind {
        GPU_MEMORY,
        CONTEXT
    }

    public static Shortage context(@Nullable Integer tokens) {
        return new Shortage(Kind.CONTEXT, tokens);
    }
}
