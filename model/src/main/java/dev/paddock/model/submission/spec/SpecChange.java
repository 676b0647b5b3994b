package dev.paddock.model.submission.spec;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.text.Escapes;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** One field that differs between two specs, with both values ready to show. */
public record SpecChange(String path, String before, String after) {
    public static List<SpecChange> between(Spec before, Spec after) {
        var old = Documents.flatten(before.toDocument());
        var now = Documents.flatten(after.toDocument());
        return Stream.concat(now.keySet().stream(), old.keySet().stream())
                .distinct()
                .filter(path -> !Objects.equals(old.get(path), now.get(path)))
                .map(path -> new SpecChange(path, Escapes.show(old.get(path)), Escapes.show(now.get(path))))
                .toList();
    }

    @Override
    public String toString() {
        return path + ": " + before + " → " + after;
    }
}
