package dev.paddock.services.submission;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Escapes;
import dev.paddock.services.io.DocumentFiles;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Fields of a spec as people type them on one line, such as {@code temperature=0.7}. */
public final class Assignments {
    private static final List<String> SECTIONS = List.of("generation_params", "formatter", "serving");

    private Assignments() {}

    /** A field's path in a spec. The name of a section may be left out. */
    public static String path(String field) {
        String key = Fields.normalKey(field);
        Map<String, Object> usual = Documents.flatten(Spec.BLANK.toDocument());
        return SECTIONS.stream()
                .map(section -> section + "." + key)
                .filter(path -> usual.containsKey(path)
                        || path.equals("generation_params.repetition_penalty")
                        || (path.startsWith("serving.") && Serving.KEYS.contains(key)))
                .findFirst()
                .orElse(key);
    }

    /** The part of a spec that sets one field. Nothing at all restores a default of the serving section. */
    public static Map<String, Object> of(String path, String text) {
        // What is not written as a list stays text, which the spec's rules then read or refuse.
        if ((path.endsWith("stopping_words") || path.endsWith("server_args"))
                && text.stripLeading().startsWith("[")) {
            return Documents.at(path, requireNonNull(DocumentFiles.yaml(text, path)));
        }
        if (path.startsWith("serving.") && text.isBlank()) {
            return Map.of("serving", Collections.singletonMap(path.substring("serving.".length()), null));
        }
        return Documents.at(path, path.endsWith("_template") ? Escapes.unescape(text) : text);
    }
}
