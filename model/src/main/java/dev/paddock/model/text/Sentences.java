package dev.paddock.model.text;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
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

    /** Such as "a, b and c", with any beyond the fifth only counted. */
    public static String list(List<?> items) {
        List<String> words = Stream.concat(
                        items.stream().limit(5).map(String::valueOf),
                        Stream.of(items.size() - 5 + " more").filter(_ -> items.size() > 5))
                .toList();
        return words.size() < 2
                ? String.join("", words)
                : String.join(", ", words.subList(0, words.size() - 1)) + " and " + words.getLast();
    }

    /** What to add to an entry of the history for a person's own reason, which may be blank. */
    public static String because(String reason) {
        return reason.isBlank() ? "" : ": " + reason.strip();
    }
}
