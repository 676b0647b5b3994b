package dev.paddock.services.io.records;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.text.Escapes;
import dev.paddock.model.text.Units;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a reader has left out of one file, so that its result can name it. */
final class Omissions {
    private static final int LINES_NAMED = 5;
    private static final int KEYS_NAMED = 30;

    /** Records with ever new keys must not fill the memory. */
    private static final int KEYS_KEPT = 1000;

    private record Category(String noun, String qualifier) {}

    private static final class Places {
        private long count;
        private final Set<Long> lines = new LinkedHashSet<>();
    }

    private final Map<Category, Places> kinds = new LinkedHashMap<>();
    private final Set<String> present = new LinkedHashSet<>();
    private final Set<String> used = new HashSet<>();

    void add(String noun, String qualifier, long line) {
        Places places = kinds.computeIfAbsent(new Category(noun, qualifier), _ -> new Places());
        places.count++;
        if (places.lines.size() <= LINES_NAMED) {
            places.lines.add(line);
        }
    }

    void present(String key) {
        if (present.size() < KEYS_KEPT) {
            present.add(key);
        }
    }

    void used(String key) {
        used.add(key);
    }

    /** @param keyNoun what the file's keys are called */
    List<String> notes(String keyNoun) {
        var notes = new ArrayList<String>();
        kinds.forEach((kind, places) -> notes.add("Left out " + Units.count(places.count, kind.noun) + " "
                + kind.qualifier + (places.lines.size() == 1 ? " (line " : " (lines ") + some(places.lines, LINES_NAMED)
                + ")."));
        List<String> ignored = present.stream()
                .filter(key -> !used.contains(key))
                .map(key -> key.matches("[\\w.]{1,60}") ? key : Fields.quote(Escapes.escape(key)))
                .toList();
        if (!ignored.isEmpty()) {
            notes.add("Ignored the " + keyNoun + (ignored.size() == 1 ? " " : "s ") + some(ignored, KEYS_NAMED) + ".");
        }
        return notes;
    }

    private static String some(Collection<?> items, int most) {
        return items.stream().limit(most).map(String::valueOf).collect(joining(", "))
                + (items.size() > most ? " and more" : "");
    }
}
