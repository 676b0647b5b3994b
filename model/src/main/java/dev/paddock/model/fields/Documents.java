package dev.paddock.model.fields;

import dev.paddock.model.problem.BadInputException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Operations on nested key-value documents. */
public final class Documents {
    private Documents() {}

    /** Lays {@code changes} over {@code base}, section by section. A null value restores the default. */
    public static Map<String, Object> overlay(Map<?, ?> base, Map<?, ?> changes) {
        var merged = new LinkedHashMap<String, Object>();
        for (Map<?, ?> layer : List.of(base, changes)) {
            var seen = new HashSet<String>();
            layer.forEach((rawKey, value) -> {
                String key = Fields.normalKey(rawKey);
                if (!seen.add(key)) {
                    throw new BadInputException("The key " + key + " appears twice. Keep one.");
                }
                if (value == null) {
                    merged.remove(key);
                } else if (value instanceof Map<?, ?> inner && merged.get(key) instanceof Map<?, ?> below) {
                    merged.put(key, overlay(below, inner));
                } else {
                    merged.put(key, value);
                }
            });
        }
        return merged;
    }

    /** A document that holds one value at a dotted path. */
    public static Map<String, Object> at(String path, Object value) {
        int dot = path.indexOf('.');
        return dot < 0 ? Map.of(path, value) : Map.of(path.substring(0, dot), at(path.substring(dot + 1), value));
    }

    /** Every value by its dotted path, in the document's order. */
    public static Map<String, Object> flatten(Map<?, ?> document) {
        var flat = new LinkedHashMap<String, Object>();
        document.forEach((key, value) -> {
            if (value instanceof Map<?, ?> section) {
                flatten(section).forEach((path, inner) -> flat.put(key + "." + path, inner));
            } else if (value != null) {
                flat.put(String.valueOf(key), value);
            }
        });
        return flat;
    }
}
