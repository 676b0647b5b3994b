package dev.paddock.model.fields;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was given for a list of {@link FormField}s, checked by their rules. A bad value reads as absent, so that a caller can
 * add checks of its own before {@link #finish} reports every mistake.
 */
public final class FormValues {
    private final Fields fields;
    private final Map<String, Object> given = new HashMap<>();
    private final Map<String, Object> defaults = new HashMap<>();

    /** @param document an empty text in it counts as absent */
    public FormValues(List<FormField> form, Map<?, ?> document) {
        var present = new LinkedHashMap<Object, Object>(document);
        present.values().removeIf(value -> value instanceof String text && text.isBlank());
        fields = new Fields(present);
        var sections = new HashMap<String, Fields>();
        FormField first = form.getFirst();
        String mode = FormField.modeOf(form, present);
        for (FormField field : form) {
            int dot = field.key().indexOf('.');
            Fields level =
                    dot < 0 ? fields : sections.computeIfAbsent(field.key().substring(0, dot), fields::section);
            String key = field.key().substring(dot + 1);
            field.rule().parse(field.fallback()).ifPresent(value -> defaults.put(field.key(), value));
            if (level.raw(key) == null) {
                if (field.required() && field.appliesWith(mode)) {
                    level.reject(
                            key, "is required" + (field.modes().isEmpty() ? "" : " with " + first.key() + " " + mode));
                }
            } else if (first.choices().contains(mode) && !field.appliesWith(mode)) {
                level.reject(key, "does not apply with " + first.key() + " " + mode);
            } else {
                Optional.ofNullable(field.rule().reader().read(level, key))
                        .ifPresent(value -> given.put(field.key(), value));
            }
        }
    }

    /** Null if none was, whatever the default. */
    public <T> @Nullable T given(String key, Class<T> type) {
        return type.cast(given.get(key));
    }

    /** For a field that has a default. */
    public <T> T get(String key, Class<T> type) {
        return type.cast(requireNonNull(given.getOrDefault(key, defaults.get(key)), key));
    }

    /** For a choice among an enum's constants. */
    public <E extends Enum<E>> E constant(String key, Class<E> type) {
        return Enum.valueOf(type, get(key, String.class).toUpperCase(Locale.ROOT));
    }

    public void reject(String key, String message) {
        fields.reject(key, message);
    }

    /** @throws InvalidFieldsException if anything was rejected or any key is unknown */
    public void finish(String document) {
        fields.finish(document);
    }
}
