package dev.paddock.model.submission.spec;

import dev.paddock.model.fields.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A submission's {@code generation_params}. The defaults are the same on every target. */
public record GenerationParams(
        double temperature,
        double topP,
        double minP,
        int topK,
        double presencePenalty,
        double frequencyPenalty,
        double repetitionPenalty,
        List<String> stoppingWords,
        int maxInputTokens,
        int maxOutputTokens,
        int bestOf) {

    public static final GenerationParams DEFAULTS =
            new GenerationParams(1, 1, 0, 40, 0, 0, 1, List.of("\n"), 1024, 64, 8);
    static final int MAX_TOKENS = 10_000_000;
    private static final int MAX_STOPPING_WORDS = 64;

    public GenerationParams {

        stoppingWords = stoppingWords.stream().distinct().toList();
    }

    static GenerationParams read(Fields fields) {
        var params = new GenerationParams(
                fields.number("temperature", DEFAULTS.temperature, t -> t >= 0, "of 0 or more"),
                fields.number("top_p", DEFAULTS.topP, p -> p > 0 && p <= 1, "above 0, up to 1"),
                fields.number("min_p", DEFAULTS.minP, p -> p >= 0 && p <= 1, "from 0 to 1"),
                fields.integer("top_k", DEFAULTS.topK, 1, Integer.MAX_VALUE),
                fields.number("presence_penalty", DEFAULTS.presencePenalty, p -> Math.abs(p) <= 2, "from -2 to 2"),
                fields.number("frequency_penalty", DEFAULTS.frequencyPenalty, p -> Math.abs(p) <= 2, "from -2 to 2"),
                fields.number(
                        "repetition_penalty", DEFAULTS.repetitionPenalty, p -> p > 0 && p <= 2, "above 0, up to 2"),
                fields.texts("stopping_words", DEFAULTS.stoppingWords),
                fields.integer("max_input_tokens", DEFAULTS.maxInputTokens, 1, MAX_TOKENS),
                fields.integer("max_output_tokens", DEFAULTS.maxOutputTokens, 1, MAX_TOKENS),
                fields.integer("best_of", DEFAULTS.bestOf, 1, 64));
        if (params.stoppingWords.contains("")) {
            fields.reject("stopping_words", "holds an empty word, which would cut every reply to nothing");
        }
        if (params.stoppingWords.size() > MAX_STOPPING_WORDS) {
            fields.reject("stopping_words", "holds more than the limit of " + MAX_STOPPING_WORDS + " words");
        }
        return params;
    }

    /** The context a server must offer. */
    public int contextTokens() {
        return maxInputTokens + maxOutputTokens;
    }

    public Map<String, Object> toDocument() {
        var document = new LinkedHashMap<String, Object>();
        document.put("temperature", temperature);
        document.put("top_p", topP);
        document.put("min_p", minP);
        document.put("top_k", topK);
        document.put("presence_penalty", presencePenalty);
        document.put("frequency_penalty", frequencyPenalty);
        // The platform's pages have it only where it is used.
        if (repetitionPenalty != 1) {
            document.put("repetition_penalty", repetitionPenalty);
        }
        document.put("stopping_words", stoppingWords);
        document.put("max_input_tokens", maxInputTokens);
        document.put("max_output_tokens", maxOutputTokens);
        document.put("best_of", bestOf);
        return document;
    }
}
