package dev.paddock.model.submission.spec;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.targets.ClusterRules;
import dev.paddock.model.text.Arguments;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A spec's {@code serving} section. What is null is left to the target.
 *
 * @param gpus of one replica
 * @param serverArgs they replace the target's flags of the same names, and keep its others
 * @param maxModelLen the context that the server offers, where that is to be more than the spec itself needs
 */
public record Serving(
        @Nullable Integer gpus,
        @Nullable Integer replicas,
        @Nullable String gpuType,
        @Nullable String image,
        List<String> serverArgs,
        @Nullable Integer maxModelLen) {
    public static final Serving DEFAULTS = new Serving(null, null, null, null, List.of(), null);
    public static final List<String> KEYS =
            List.of("gpus", "replicas", "gpu_type", "image", "server_args", "max_model_len");
    public static final int MAX_GPUS = 128;
    public static final int MAX_REPLICAS = 64;
    private static final int MAX_ARGUMENTS = 200;

    /** Flags that Paddock sets itself, since it could not otherwise find or size the server, with the field to use instead. */
    private static final Map<List<String>, String> RESERVED = Map.of(
            List.of("--host", "--port", "--served-model-name", "--alias", "-a", "--model", "-m"), "remove it",
            List.of("--max-model-len", "--ctx-size", "-c"), "set serving.max_model_len instead",
            List.of("--tensor-parallel-size", "-tp"), "set serving.gpus instead");

    public Serving {
        serverArgs = List.copyOf(serverArgs);
    }

    static Serving read(Fields fields, GenerationParams params) {
        var serving = new Serving(
                fields.optionalInteger("gpus", 1, MAX_GPUS),
                fields.optionalInteger("replicas", 1, MAX_REPLICAS),
                (String) ClusterRules.LABEL_VALUE.reader().read(fields, "gpu_type"),
                (String) ClusterRules.IMAGE.reader().read(fields, "image"),
                arguments(fields),
                fields.optionalInteger("max_model_len", 1, 2 * GenerationParams.MAX_TOKENS));
        if (serving.maxModelLen != null && serving.maxModelLen < params.contextTokens()) {
            fields.reject(
                    "max_model_len",
                    "must be at least max_input_tokens plus max_output_tokens, which is " + params.contextTokens());
        }
        return serving;
    }

    /** Only what is set. */
    public Map<String, Object> toDocument() {
        var document = new LinkedHashMap<String, Object>();
        List<@Nullable Object> values =
                Arrays.asList(gpus, replicas, gpuType, image, serverArgs.isEmpty() ? null : serverArgs, maxModelLen);
        for (int i = 0; i < KEYS.size(); i++) {
            Object value = values.get(i);
            if (value != null) {
                document.put(KEYS.get(i), value);
            }
        }
        return document;
    }

    private static List<String> arguments(Fields fields) {
        String key = "server_args";
        Optional<List<String>> given = switch (fields.raw(key)) {
            // YAML reads the 64 of [--max-num-seqs, 64] as a number.
            case List<?> items
            when items.stream()
                    .allMatch(item -> item instanceof String || item instanceof Number || item instanceof Boolean) ->
                Optional.of(items.stream().map(String::valueOf).toList());
            case null, default -> Arguments.split(fields.text(key, ""));
        };
        List<String> words = given.orElse(List.of());
        String line = String.join(" ", words);
        if (given.isEmpty()) {
            fields.reject(key, "has a quote that is not closed");
        } else if (words.size() > MAX_ARGUMENTS || line.length() > Fields.MAX_TEXT_LENGTH) {
            fields.reject(
                    key,
                    "is over the limit of " + MAX_ARGUMENTS + " arguments or " + Fields.MAX_TEXT_LENGTH
                            + " characters");
        } else if (line.chars().anyMatch(Character::isISOControl)) {
            fields.reject(key, "holds a line break or another control character");
        } else if (Arguments.holdCredential(line)) {
            fields.reject(
                    key,
                    "holds a credential, which must not be stored; name a Secret in the target's settings instead");
        } else if (!words.isEmpty() && Arguments.flags(words.subList(0, 1)).isEmpty()) {
            fields.reject(key, "must begin with a flag, and in a list each flag and each value is an item of its own");
        }
        for (String flag : Arguments.flags(words)) {
            RESERVED.forEach((flags, instead) -> {
                if (flags.contains(flag)) {
                    fields.reject(key, "holds " + flag + ", which Paddock sets; " + instead);
                }
            });
        }
        return words;
    }
}
