package dev.paddock.model.fields;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a field may hold.
 *
 * @param choices empty unless it takes one of a few words
 */
public record Rule(Reader reader, List<String> choices) {
    private static final List<String> NO_OR_YES = List.of("no", "yes");

    /** One line. */
    public static final Rule TEXT = new Rule(Fields::name, List.of());

    public static final Rule LINES =
            new Rule((fields, key) -> fields.text(key, "").stripTrailing(), List.of());
    public static final Rule SECONDS = new Rule(Fields::seconds, List.of());
    static final Rule FLAG = new Rule((fields, key) -> fields.flag(key, false), NO_OR_YES);

    public interface Reader {
        /** Reads a value that is present, and rejects it there if it breaks the rule. */
        @Nullable
        Object read(Fields fields, String key);
    }

    /** Given in any letter case. */
    public static Rule oneOf(List<String> choices) {
        return new Rule((fields, key) -> fields.choice(key, choices), choices);
    }

    public static Rule integer(int min, int max) {
        return new Rule((fields, key) -> fields.optionalInteger(key, min, max), List.of());
    }

    /** @param allowed the accepted range in words, such as "from 0 to 1" */
    public static Rule number(DoublePredicate accepts, String allowed) {
        return new Rule((fields, key) -> fields.optionalNumber(key, accepts, allowed), List.of());
    }

    /**
     * One line. A mistake is not quoted back, since an address may hold a password.
     *
     * @param expected the same in words, to follow "must be"
     */
    public static Rule text(Predicate<String> accepts, String expected) {
        return new Rule(
                (fields, key) -> {
                    String text = fields.name(key);
                    if (text != null && !accepts.test(text)) {
                        fields.reject(key, "must be " + expected);
                        return null;
                    }
                    return text;
                },
                List.of());
    }

    public static Rule matching(String pattern, String expected) {
        return text(Pattern.compile(pattern).asMatchPredicate(), expected);
    }

    /** Empty for a blank text, and for one that breaks the rule. */
    public Optional<Object> parse(String text) {
        var fields = new Fields(Map.of("value", text));
        return text.isBlank()
                ? Optional.empty()
                : Optional.ofNullable(reader.read(fields, "value")).filter(_ -> fields.isValid());
    }
}
