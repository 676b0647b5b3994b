package dev.paddock.services.inference;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** Token counts, where the server gives them. */
public record TokenUsage(@Nullable Integer prompt, @Nullable Integer completion) {
    static TokenUsage of(JsonNode reply) {
        JsonNode usage = reply.path("usage");
        return new TokenUsage(count(usage.path("prompt_tokens")), count(usage.path("completion_tokens")));
    }

    private static @Nullable Integer count(JsonNode node) {
        return node.isIntegralNumber() ? node.asInt() : null;
    }
}
