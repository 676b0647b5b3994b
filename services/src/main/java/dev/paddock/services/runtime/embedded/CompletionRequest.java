package dev.paddock.services.runtime.embedded;

import dev.paddock.model.fields.Fields;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The body of {@code POST /v1/completions}. A field that would not be honoured is refused, never ignored. */
record CompletionRequest(
        @Nullable String model,
        String prompt,
        int maxTokens,
        int candidates,
        Sampling sampling,
        List<String> stop,
        long seed,
        boolean logProbabilities,
        boolean ignoreEnd,
        boolean stream,
        boolean streamUsage) {

    static CompletionRequest read(Map<?, ?> body) {
        var fields = new Fields(body);
        if (!(fields.raw("prompt") instanceof String)) {
            fields.reject("prompt", "must be one text");
        }
        // OpenAI's label for the caller, which has no effect on the result.
        fields.raw("user");
        var request = new CompletionRequest(
                fields.name("model"),
                String.valueOf(fields.raw("prompt")),
                fields.integer("max_tokens", 16, 1, Integer.MAX_VALUE),
                fields.integer("n", 1, 1, 64),
                new Sampling(
                        fields.number("temperature", 1, t -> t >= 0, "of 0 or more"),
                        fields.number("top_p", 1, p -> p > 0 && p <= 1, "above 0, up to 1"),
                        fields.integer("top_k", 0, -1, Integer.MAX_VALUE),
                        fields.number("min_p", 0, p -> p >= 0 && p <= 1, "from 0 to 1"),
                        fields.number("presence_penalty", 0, p -> Math.abs(p) <= 2, "from -2 to 2"),
                        fields.number("frequency_penalty", 0, p -> Math.abs(p) <= 2, "from -2 to 2"),
                        fields.number("repetition_penalty", 1, p -> p > 0 && p <= 2, "above 0, up to 2")),
                fields.raw("stop") instanceof String word ? List.of(word) : fields.texts("stop", List.of()),
                (long) fields.number(
                        "seed",
                        ThreadLocalRandom.current().nextInt(),
                        seed -> seed == Math.rint(seed),
                        "without a fraction"),
                fields.integer("logprobs", -1, 0, 1) >= 0,
                fields.flag("ignore_eos", false),
                fields.flag("stream", false),
                fields.section("stream_options").flag("include_usage", false));
        if (request.stop.contains("")) {
            fields.reject("stop", "holds an empty word");
        }
        fields.finish("The request");
        return request;
    }
}
