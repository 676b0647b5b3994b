package dev.paddock.services.inference;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.prompt.Candidate;
import dev.paddock.services.io.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A model server's reply, read the same whichever server sent it.
 *
 * @param cutShort the texts of the candidates that ran into the limit on tokens
 */
record Completion(List<Candidate> candidates, Set<String> cutShort, TokenUsage usage) {
    /** From {@code :predict}, where the one prediction is a text, a choice, or a list of either. */
    static Completion readPredictions(JsonNode reply, List<String> stoppingWords) {
        ObjectNode completion = Json.MAPPER.createObjectNode();
        ArrayNode choices = completion.putArray("choices");
        reply.path("predictions")
                .valueStream()
                .flatMap(prediction -> prediction.isArray() ? prediction.valueStream() : Stream.of(prediction))
                .forEach(choice -> choices.add(
                        choice.isTextual() ? Json.MAPPER.createObjectNode().put("text", choice.asText()) : choice));
        if (choices.isEmpty()) {
            throw RequestFailedException.badReply("The reply has no predictions.");
        }
        return read(completion, stoppingWords);
    }

    /** From {@code /v1/completions}. */
    static Completion read(JsonNode reply, List<String> stoppingWords) {
        var candidates = new ArrayList<Candidate>();
        var cutShort = new HashSet<String>();
        int scoredTokens = 0;
        for (JsonNode choice : reply.path("choices")) {
            requireNotAborted(choice);
            JsonNode text = choice.path("text");
            if (!text.isTextual()) {
                throw RequestFailedException.badReply("A choice in the reply has no text.");
            }
            List<Candidate.Token> tokens = tokens(choice.path("logprobs"));
            scoredTokens += tokens.size();
            candidates.add(Candidate.cut(text.asText(), tokens, stoppingWords));
            if (ranOut(choice) && !candidates.getLast().stopped()) {
                cutShort.add(candidates.getLast().text());
            }
        }
        if (candidates.isEmpty()) {
            throw RequestFailedException.badReply("The reply has no choices.");
        }
        TokenUsage usage = TokenUsage.of(reply);
        Integer generated = usage.completion();
        // llama-server reports the usage of one choice only.
        if (scoredTokens > requireNonNullElse(generated, 0)) {
            generated = scoredTokens;
        }
        return new Completion(candidates, cutShort, new TokenUsage(usage.prompt(), generated));
    }

    /** vLLM ends a reply that it has given up on as if all were well, but for this. */
    static void requireNotAborted(JsonNode choice) {
        if (Set.of("abort", "error").contains(choice.path("finish_reason").asText())) {
            throw RequestFailedException.badReply("The server gave the reply up before its end.");
        }
    }

    static boolean ranOut(JsonNode choice) {
        return choice.path("finish_reason").asText().equals("length");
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
}
