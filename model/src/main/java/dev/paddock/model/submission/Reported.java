package dev.paddock.model.submission;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.PythonLiteral;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an imported page says, none of which Paddock measured.
 *
 * @param fields every one, in the page's order and words
 * @param notes what is missing from the page, or does not add up
 */
public record Reported(Map<String, String> fields, List<String> notes) {
    public static final String SCORE = "family_friendly_score";
    static final String SCORE_ERROR = "family_friendly_standard_error";

    /** These stay text even where they look like a number. */
    private static final Pattern NAMES = Pattern.compile(".*(_uid|_id|_name|_group|_repo|_model)");

    /** A field as the number, flag, list or dict that it spells, and otherwise as text. Null if it is missing. */
    public @Nullable Object value(String key) {
        String text = fields.get(key);
        if (text == null
                || text.isEmpty()
                || text.equals("None")
                || ((key.equals(SCORE) || key.equals(SCORE_ERROR)) && !scored())) {
            return null;
        }
        return NAMES.matcher(key).matches() ? text : literal(text).orElse(text);
    }

    public Optional<String> text(String key) {
        return Optional.ofNullable(value(key)).map(_ -> fields.get(key));
    }

    public Optional<Double> number(String key) {
        return value(key) instanceof Number number ? Optional.of(number.doubleValue()) : Optional.empty();
    }

    public Map<?, ?> dict(String key) {
        return value(key) instanceof Map<?, ?> map ? map : Map.of();
    }

    /** The submissions among which a blend divided its traffic; none for a model's page. */
    public List<String> members() {
        return value("submissions") instanceof List<?> ids
                ? ids.stream().map(String::valueOf).toList()
                : List.of();
    }

    /** False for a blend, and for whatever else the platform rates that has no weights of its own. */
    public boolean hasWeights() {
        return members().isEmpty()
                && text("submission_type")
                        .filter(type -> type.matches("(?i).*(blend|function).*"))
                        .isEmpty();
    }

    public Optional<Instant> timestamp() {
        try {
            // Python leaves the offset out of a time that has none, and the platform's are in UTC.
            return text("timestamp")
                    .map(text -> text.replace(' ', 'T'))
                    .map(text -> Instant.parse(text.matches(".*(Z|[+-]\\d\\d:\\d\\d)") ? text : text + "Z"))
                    .filter(time -> Math.abs(time.getEpochSecond()) < 1e12);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** A page prints 0.0 with an error of 0.0 for a model that was never scored. */
    private boolean scored() {
        return Stream.of(SCORE, SCORE_ERROR)
                .anyMatch(key -> literal(fields.getOrDefault(key, "")).orElse(0) instanceof Number number
                        && number.doubleValue() != 0);
    }

    private static Optional<Object> literal(String text) {
        try {
            return Optional.ofNullable(PythonLiteral.parse(text));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }
}
