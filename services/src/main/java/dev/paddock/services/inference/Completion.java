package dev.paddock.services.inference;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.prompt.Candidate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A reply from {@code /v1/completions}, read the same whether vLLM, llama-server or the embedded runtime sent it. */
record Completion(List<Candidate> candidates, TokenUsage usage) {
    static Completion read(JsonNode reply, List<String> stoppingWords) {
        var candidates = new ArrayList<Candidate>();
        int scoredTokens = 0;
        for (JsonNode choice : reply.path("choices")) {
            if (!choice.path("text").isTextual()) {
                throw RequestFailedException.badReply("A choice in the reply has no text.");
            }
            List<Candidate.Token> tokens = tokens(choice.path("logprobs"));
            scoredTokens += tokens.size();
            candidates.add(Candidate.cut(choice.path("text").asText(), tokens, stoppingWords));
        }
        if (candidates.isEmpty()) {
            throw RequestFailedException.badReply("The reply has no choices.");
        }
        Integer generated = count(reply.at("/usage/completion_tokens"));
        // llama-server reports the usage of one choice only.
        if (scoredTokens > requireNonNullElse(generated, 0)) {
            generated = scoredTokens;
        }
        return new Completion(candidates, new TokenUsage(count(reply.at("/usage/prompt_tokens")), generated));
    }

    /** The usage, provided that the model said something. */
    TokenUsage requireText() {
        if (candidates.stream().allMatch(candidate -> candidate.text().isEmpty())) {
            throw RequestFailedException.badReply(
                    "The reply is empty: the model ended, or met a stopping word, at once.");
        }
        return usage;
    }

    private static List<Candidate.Token> tokens(JsonNode logprobs) {
        if (logprobs.has("content")) {
            return logprobs.path("content")
                    .valueStream()
                    .map(token -> new Candidate.Token(
                            token.path("token").asText(), token.path("logprob").asDouble()))
                    .toList();
        }
        JsonNode scores = logprobs.path("token_logprobs");
        return IntStream.range(0, scores.size())
                .mapToObj(i -> new Candidate.Token(
                        logprobs.path("tokens").path(i).asText(), scores.path(i).asDouble()))
                .toList();
    }

    private static @Nullable Integer count(JsonNode node) {
        return node.isIntegralNumber() ? node.asInt() : null;
    }
}
