package dev.paddock.model.submission;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The short words by which people group submissions. */
public final class Tags {
    public static final int MAX = 20;
    private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._/-]{0,39}");

    private Tags() {}

    /** Reads words with spaces or commas between them, in lower case and sorted. */
    public static List<String> parse(String text) {
        List<String> tags = Stream.of(text.toLowerCase(Locale.ROOT).split("[\\s,]+", -1))
                .filter(word -> !word.isEmpty())
                .distinct()
                .sorted()
                .toList();
        tags.stream().filter(VALID.asMatchPredicate().negate()).findFirst().ifPresent(bad -> {
            throw new BadInputException(
                    Fields.quote(bad)
                            + " is not a valid tag. Use up to 40 letters, digits, dots, dashes, underscores and slashes, and begin with a letter or a digit.");
        });
        return tags;
    }
}
