package dev.paddock.views.submission.submit;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.prompt.PromptFormat;
import dev.paddock.model.prompt.Template;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Arguments;
import dev.paddock.model.text.Escapes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Between a spec and the text in a form's fields, where a line break is written {@code \n}. */
final class SpecForm {
    private static final List<String> OPTIONAL = List.of("revision", "model_file", "model_name", "developer_uid");

    private SpecForm() {}

    static Map<String, String> of(Spec spec) {
        Map<String, String> texts = of(spec.toDocument());
        texts.putIfAbsent(SubmitViewModel.TRUST, "false");
        OPTIONAL.forEach(path -> texts.putIfAbsent(path, ""));
        texts.putIfAbsent("generation_params.repetition_penalty", "1.0");
        Serving.KEYS.forEach(key -> texts.putIfAbsent("serving." + key, ""));
        texts.putIfAbsent(SubmitViewModel.CHAT_TEMPLATE, "false");
        Stream.of(Template.values()).forEach(part -> texts.putIfAbsent(path(part), ""));
        texts.putIfAbsent("runtime", SubmitViewModel.AUTOMATIC);
        return texts;
    }

    static Map<String, String> of(Map<String, ?> document) {
        var texts = new LinkedHashMap<String, String>();
        Documents.flatten(document).forEach((path, value) -> {
            if (value instanceof List<?> words && path.equals("serving.server_args")) {
                texts.put(
                        path, Arguments.join(words.stream().map(String::valueOf).toList()));
            } else if (value instanceof List<?> words) {
                texts.put(
                        path,
                        words.stream()
                                .map(word -> Escapes.escape(String.valueOf(word)))
                                .collect(joining("\n")));
            } else {
                texts.put(path, isTemplate(path) ? Escapes.escape(value.toString()) : value.toString());
            }
        });
        return texts;
    }

    /** An empty field means the default, except that templates and stopping words can really be empty. */
    static Map<String, Object> document(Map<String, String> texts) {
        Map<String, Object> document = Map.of();
        for (var field : texts.entrySet()) {
            String path = field.getKey();
            String text = field.getValue();
            if (path.equals(SubmitViewModel.STOPPING_WORDS)) {
                document = with(
                        document,
                        path,
                        text.lines()
                                .filter(line -> !line.isEmpty())
                                .map(Escapes::unescape)
                                .toList());
            } else if (isTemplate(path)) {
                document = Boolean.parseBoolean(texts.get(SubmitViewModel.CHAT_TEMPLATE))
                        ? document
                        : with(document, path, Escapes.unescape(text));
            } else if (!text.isBlank() && !(path.equals("runtime") && text.equals(SubmitViewModel.AUTOMATIC))) {
                document = with(document, path, text);
            }
        }
        return document;
    }

    /** The formatter as typed, mistakes and all, for the preview. */
    static PromptFormat format(UnaryOperator<String> textOf) {
        boolean byMessage = Boolean.parseBoolean(textOf.apply(SubmitViewModel.BY_MESSAGE));
        return Boolean.parseBoolean(textOf.apply(SubmitViewModel.CHAT_TEMPLATE))
                ? PromptFormat.ofChatTemplate(byMessage)
                : PromptFormat.of(part -> Escapes.unescape(textOf.apply(path(part))), byMessage);
    }

    static String path(Template part) {
        return "formatter." + part.key();
    }

    private static boolean isTemplate(String path) {
        return path.endsWith("_template") && !path.equals(SubmitViewModel.CHAT_TEMPLATE);
    }

    private static Map<String, Object> with(Map<String, Object> document, String path, Object value) {
        return Documents.overlay(document, Documents.at(path, value));
    }
}
