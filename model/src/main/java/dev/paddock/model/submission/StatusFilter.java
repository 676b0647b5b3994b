package dev.paddock.model.submission;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A status as a user names it. A protected submission also has the status underneath. */
public record StatusFilter(@Nullable String word) {
    public static final List<String> WORDS = Stream.concat(
                    Stream.of(Status.values()).map(Units::word), Stream.of("protected"))
            .toList();

    /** @param word null for every status */
    public StatusFilter {
        if (word != null && !WORDS.contains(word.toLowerCase(Locale.ROOT))) {
            throw new BadInputException(
                    "There is no status " + word + ". Choose from: " + String.join(", ", WORDS) + ".");
        }
    }

    public boolean matches(Status status, boolean isProtected) {
        return word == null
                || word.equalsIgnoreCase(status.name())
                || (isProtected && word.equalsIgnoreCase("protected"));
    }
}
