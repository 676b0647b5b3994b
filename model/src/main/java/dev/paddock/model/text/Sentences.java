package dev.paddock.model.text;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** Another program's message, made fit to stand inside one of ours. */
public final class Sentences {
    private Sentences() {}

    /** On one line, no longer than about {@code limit}, and ending in a full stop. */
    public static String of(@Nullable String message, int limit) {
        String line = requireNonNullElse(message, "")
                .replaceAll("[\\s\\p{Cntrl}]+", " ")
                .strip();
        if (line.isEmpty()) {
            return "no reason was given.";
        }
        if (line.length() > limit) {
            return line.substring(0, limit) + "…";
        }
        return line.endsWith(".") ? line : line + ".";
    }
}
