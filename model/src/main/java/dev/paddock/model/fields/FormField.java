package dev.paddock.model.fields;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One setting. Forms, options, help and the checks of {@link FormValues} are all made from it.
 *
 * @param key with a dot for one that a file keeps in a section
 * @param fallback what holds while it is left empty
 * @param modes the values of the form's first field with which it applies; empty for all
 */
public record FormField(
        String key, String title, String help, Rule rule, boolean required, String fallback, List<String> modes) {
    public static FormField of(String key, String title, Rule rule, String help) {
        return new FormField(key, title, help, rule, false, "", List.of());
    }

    /** The first choice is the default. */
    public static FormField choice(String key, String title, List<String> choices, String help) {
        return of(key, title, Rule.oneOf(choices), help).byDefault(choices.getFirst());
    }

    /** Off unless it is switched on. */
    public static FormField flag(String key, String title, String help) {
        return of(key, title, Rule.FLAG, help).byDefault("no");
    }

    /** The value of the form's first field, on which it depends which others apply. */
    public static String modeOf(List<FormField> form, Map<?, ?> values) {
        String value = Objects.toString(values.get(form.getFirst().key), "");
        return value.isBlank() ? form.getFirst().fallback : Fields.normalKey(value);
    }

    public FormField byDefault(Object value) {
        return new FormField(key, title, help, rule, required, value.toString(), modes);
    }

    public FormField mandatory() {
        return new FormField(key, title, help, rule, true, fallback, modes);
    }

    public FormField onlyWith(String... modes) {
        return new FormField(key, title, help, rule, required, fallback, List.of(modes));
    }

    /** Empty unless it takes one of a few words. */
    public List<String> choices() {
        return rule.choices();
    }

    public boolean isFlag() {
        return rule.equals(Rule.FLAG);
    }

    public boolean appliesWith(String mode) {
        return modes.isEmpty() || modes.contains(mode);
    }
}
