package dev.paddock.model.fields;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One setting, as a form shows it and a command takes it.
 *
 * @param fallback what holds while it is left empty
 * @param modes the values of the form's first field with which it applies; empty for all
 */
public record FormField(
        String key,
        String title,
        String help,
        boolean required,
        String fallback,
        List<String> choices,
        List<String> modes) {
    private static final List<String> OFF_OR_ON = List.of("no", "yes");

    public static FormField text(String key, String title, String help, Object fallback) {
        return new FormField(key, title, help, false, fallback.toString(), List.of(), List.of());
    }

    public static FormField required(String key, String title, String help) {
        return new FormField(key, title, help, true, "", List.of(), List.of());
    }

    /** The first choice is the default. */
    public static FormField choice(String key, String title, String help, List<String> choices) {
        return new FormField(key, title, help, false, choices.getFirst(), choices, List.of());
    }

    /** Off unless it is switched on. */
    public static FormField flag(String key, String title, String help) {
        return choice(key, title, help, OFF_OR_ON);
    }

    public boolean isFlag() {
        return choices.equals(OFF_OR_ON);
    }

    /** A form's values, ready to be read. An empty one counts as absent, and one that does not apply is rejected. */
    public static Fields read(List<FormField> form, Map<String, String> values) {
        var given = new HashMap<>(values);
        given.values().removeIf(String::isBlank);
        var fields = new Fields(given);
        FormField first = form.getFirst();
        String mode = modeOf(form, values);
        for (FormField field : form) {
            if (given.containsKey(field.key) && first.choices.contains(mode) && !field.appliesWith(mode)) {
                fields.reject(field.key, "does not apply with " + first.key + " " + mode);
            }
        }
        return fields;
    }

    /** The value of the form's first field, on which it depends which others apply. */
    public static String modeOf(List<FormField> form, Map<String, String> values) {
        String value = values.getOrDefault(form.getFirst().key, "");
        return value.isBlank() ? form.getFirst().fallback : Fields.normalKey(value);
    }

    public FormField onlyWith(String... modes) {
        return new FormField(key, title, help, required, fallback, choices, List.of(modes));
    }

    public boolean appliesWith(String mode) {
        return modes.isEmpty() || modes.contains(mode);
    }
}
