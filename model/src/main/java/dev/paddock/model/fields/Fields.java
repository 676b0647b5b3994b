package dev.paddock.model.fields;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Reads one level of a document and collects its mistakes. A reader returns the fallback for a bad value and carries
 * on; {@link #finish} then reports all of them, with every key that nothing asked for.
 */
public final class Fields {
    public static final int MAX_TEXT_LENGTH = 16_384;
    private static final int MAX_REPORTED = 20;
    private static final int DAY_SECONDS = 86_400;
    private static final int MAX_NUMBER_LENGTH = 40;
    private static final int MAX_QUOTED_LENGTH = 60;

    private final String prefix;
    private final Map<String, Object> values = new LinkedHashMap<>();
    private final Set<String> known = new LinkedHashSet<>();
    private final List<Fields> sections = new ArrayList<>();
    private final List<FieldError> errors;

    public Fields(Map<?, ?> document) {
        this("", document, new ArrayList<>());
    }

    private Fields(String prefix, Map<?, ?> document, List<FieldError> errors) {
        this.prefix = prefix;
        this.errors = errors;
        document.forEach((key, value) -> {
            if (value != null && values.put(normalKey(key), value) != null) {
                reject(normalKey(key), "appears twice; keep one");
            }
        });
    }

    /** Keys are read without regard to letter case, and with {@code -} standing for {@code _}. */
    public static String normalKey(@Nullable Object key) {
        return String.valueOf(key).strip().toLowerCase(Locale.ROOT).replace('-', '_');
    }

    public @Nullable Object raw(String key) {
        known.add(key);
        return values.get(key);
    }

    public Fields section(String key) {
        Object value = raw(key);
        if (value != null && !(value instanceof Map)) {
            reject(key, "must hold keys and values, not " + quote(value));
        }
        var section = new Fields(prefix + key + ".", value instanceof Map<?, ?> map ? map : Map.of(), errors);
        sections.add(section);
        return section;
    }

    /** Text exactly as given, which may be empty. */
    public String text(String key, String fallback) {
        Object value = raw(key);
        return value == null ? fallback : asText(key, value).orElse(fallback);
    }

    /** A one-line name, stripped; null when absent or blank. */
    public @Nullable String name(String key) {
        String name = text(key, "").strip();
        if (name.chars().anyMatch(Character::isISOControl)) {
            reject(key, "must be one line without control characters");
        }
        return name.isEmpty() ? null : name;
    }

    public List<String> texts(String key, List<String> fallback) {
        Object value = raw(key);
        if (value == null) {
            return fallback;
        }
        if (value instanceof List<?> items) {
            return items.stream().flatMap(item -> asText(key, item).stream()).toList();
        }
        reject(key, "must be a list such as [\"a\", \"b\"], not " + quote(value));
        return fallback;
    }

    /** @param allowed the accepted range in words, such as "from 0 to 1" */
    public double number(String key, double fallback, DoublePredicate accepts, String allowed) {
        return decimal(key, fallback, accepts, "a number " + allowed);
    }

    public int integer(String key, int fallback, int min, int max) {
        String expected = "a whole number "
                + (max == Integer.MAX_VALUE ? "of " + min + " or more" : "from " + min + " to " + max);
        return (int) decimal(key, fallback, n -> n >= min && n <= max && n == Math.rint(n), expected);
    }

    public @Nullable Double optionalNumber(String key, DoublePredicate accepts, String allowed) {
        return raw(key) == null ? null : number(key, 0, accepts, allowed);
    }

    public @Nullable Integer optionalInteger(String key, int min, int max) {
        return raw(key) == null ? null : integer(key, min, min, max);
    }

    /** From a millisecond to a day; null when absent. */
    public @Nullable Double seconds(String key) {
        return optionalNumber(key, s -> s >= 0.001 && s <= DAY_SECONDS, "of seconds from 0.001 to " + DAY_SECONDS);
    }

    /** One of {@code choices}, given in any letter case; null when absent. */
    public @Nullable String choice(String key, List<String> choices) {
        Object value = raw(key);
        if (value == null) {
            return null;
        }
        Optional<String> chosen = choices.stream()
                .filter(choice -> normalKey(choice).equals(normalKey(value)))
                .findFirst();
        if (chosen.isEmpty()) {
            reject(key, "must be one of " + String.join(", ", choices) + ", not " + quote(value));
        }
        return chosen.orElse(null);
    }

    /** The same for an enum's constants. */
    public <E extends Enum<E>> @Nullable E constant(String key, Class<E> type) {
        String word = choice(
                key,
                Stream.of(type.getEnumConstants())
                        .map(constant -> normalKey(constant.name()))
                        .toList());
        return word == null ? null : Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
    }

    public boolean flag(String key, boolean fallback) {
        Object value = raw(key);
        if (value == null) {
            return fallback;
        }
        return switch (normalKey(value)) {
            case "true", "yes" -> true;
            case "false", "no" -> false;
            default -> {
                reject(key, "must be true or false, not " + quote(value));
                yield fallback;
            }
        };
    }

    public void reject(String key, String message) {
        errors.add(new FieldError(prefix + key, message));
    }

    /** Whether nothing has been rejected so far. */
    boolean isValid() {
        return errors.isEmpty();
    }

    /** @throws InvalidFieldsException if anything was rejected or any key is unknown */
    public void finish(String document) {
        List<String> paths = levels().flatMap(level -> level.known.stream().map(key -> level.prefix + key))
                .toList();
        levels().forEach(level -> level.values.keySet().stream()
                .filter(key -> !level.known.contains(key))
                .forEach(key -> level.reject(
                        clip(key), errors.size() < MAX_REPORTED ? unknown(clip(key), level.prefix, paths) : "")));
        if (!errors.isEmpty()) {
            throw new InvalidFieldsException(
                    document, errors.stream().limit(MAX_REPORTED).toList(), Math.max(0, errors.size() - MAX_REPORTED));
        }
    }

    private static String unknown(String key, String section, List<String> paths) {
        return KeyHints.meant(key, section, paths)
                .map(path -> "unknown key; did you mean " + path + "?")
                .orElse("unknown key, which is not supported; remove it");
    }

    /** The candidate closest to a mistyped name. */
    public static String nearest(String name, Collection<String> candidates) {
        var distance = LevenshteinDistance.getDefaultInstance();
        return Collections.min(candidates, Comparator.comparingInt(candidate -> distance.apply(clip(name), candidate)));
    }

    private Stream<Fields> levels() {
        return Stream.concat(Stream.of(this), sections.stream().flatMap(Fields::levels));
    }

    private double decimal(String key, double fallback, DoublePredicate accepts, String expected) {
        Object value = raw(key);
        if (value == null) {
            return fallback;
        }
        double number = parse(value.toString().strip());
        if (Double.isFinite(number) && accepts.test(number)) {
            return number;
        }
        reject(key, "must be " + expected + ", not " + quote(value));
        return fallback;
    }

    private static double parse(String text) {
        try {
            return text.length() > MAX_NUMBER_LENGTH ? Double.NaN : new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private Optional<String> asText(String key, @Nullable Object value) {
        if (!(value instanceof String text)) {
            // A parser has already turned 1.10 into 1.1, so the text that was meant is lost.
            reject(key, "must be text, not " + quote(value) + "; put it in double quotes");
        } else if (text.length() > MAX_TEXT_LENGTH) {
            reject(key, "is longer than the limit of " + MAX_TEXT_LENGTH + " characters");
        } else {
            return Optional.of(text);
        }
        return Optional.empty();
    }

    /** A value as an error message shows it. */
    public static String quote(@Nullable Object value) {
        if (value instanceof Double number && number.isInfinite()) {
            return "so large a number";
        }
        return value instanceof String text ? '"' + clip(text) + '"' : clip(String.valueOf(value));
    }

    private static String clip(String text) {
        return text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "…" : text;
    }
}
