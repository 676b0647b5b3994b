package dev.paddock.services.inference;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Secrets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The server of a reward model or a judge. Its failures name it, so that they are not taken for the model's own. */
public final class EvaluatorServer {
    /** Enough for a verdict and a guard's categories. */
    private static final int ANSWER_TOKENS = 24;

    /** For a model that reasons before its verdict. */
    private static final int REASONING_TOKENS = 4096;

    /** @param probability the highest of any class */
    public record Classification(String label, double probability) {}

    private final Evaluator evaluator;
    private final Route route;
    private volatile int answerTokens = ANSWER_TOKENS;
    private volatile boolean greedy = true;

    /** @throws BadInputException if its URL or its CA file cannot be used */
    public EvaluatorServer(Evaluator evaluator, Secrets secrets) {
        this.evaluator = evaluator;
        var server = ServerConnection.to(
                requireNonNull(evaluator.url()),
                Optional.ofNullable(evaluator.caFile()).map(Path::of).orElse(null),
                Secrets.keyOf(evaluator.role()),
                secrets);
        this.route = new Route(
                server,
                switch (evaluator.protocol()) {
                    case CLASSIFY, POOLING, RERANK -> Units.word(evaluator.protocol());
                    default -> ServerUrl.CHAT;
                });
    }

    /** @param messages the user's and the assistant's in turn */
    public String chat(String... messages) {
        List<Map<String, String>> turns = IntStream.range(0, messages.length)
                .mapToObj(i -> Map.of("role", i % 2 == 0 ? "user" : "assistant", "content", messages[i]))
                .toList();
        try {
            return verdict(turns, Deadline.in(evaluator.timeout()));
        } catch (RequestFailedException e) {
            throw e.of(evaluator.role().title());
        }
    }

    /** A reasoning model needs more tokens, and a hosted one may refuse any temperature. Each is learnt once. */
    private String verdict(List<Map<String, String>> turns, Deadline deadline) {
        int tokens = answerTokens;
        boolean cold = greedy;
        JsonNode choice;
        try {
            choice = route.generate(
                            named(cold ? Map.of("messages", turns, "temperature", 0) : Map.of("messages", turns)),
                            tokens,
                            deadline)
                    .at("/choices/0");
        } catch (RequestFailedException e) {
            if (!cold || !e.contentRefused() || !e.reason().contains("temperature")) {
                throw e;
            }
            greedy = false;
            return verdict(turns, deadline);
        }
        if (!choice.path("message").isObject()) {
            throw RequestFailedException.badReply("The reply has no message.");
        }
        String answer = ReplyText.of(choice).answer();
        if (answer.isBlank()
                && tokens < REASONING_TOKENS
                && choice.path("finish_reason").asText().equals("length")) {
            answerTokens = REASONING_TOKENS;
            return verdict(turns, deadline);
        }
        return answer;
    }

    public Classification classify(String text) {
        return call(Map.of("input", List.of(text)), Deadline.in(evaluator.timeout()), reply -> {
            JsonNode result = inOrder(reply.path("data"), 1).getFirst();
            return new Classification(
                    result.path("label").asText(""),
                    result.path("probs")
                            .valueStream()
                            .mapToDouble(EvaluatorServer::number)
                            .max()
                            .orElseThrow(() -> RequestFailedException.badReply("The reply has no probs.")));
        });
    }

    /** A score for each reply, in their order. Higher is better. */
    public List<Double> rewards(Conversation conversation, List<String> replies) {
        return rewards(conversation, replies, Deadline.in(evaluator.timeout()));
    }

    List<Double> rewards(Conversation conversation, List<String> replies, Deadline ofRequest) {
        Deadline deadline = ofRequest.orSooner(evaluator.timeout());
        Conversation ending = conversation.ending(evaluator.contextChars());
        List<String> whole = replies.stream()
                .map(reply -> evaluator.format().renderWith(ending, reply))
                .toList();
        BiFunction<JsonNode, ToDoubleFunction<JsonNode>, List<Double>> scores =
                (results, score) -> inOrder(results, replies.size()).stream()
                        .map(score::applyAsDouble)
                        .toList();
        return switch (evaluator.protocol()) {
            case RERANK ->
                rerank(
                        Map.of("query", ending.transcript(), "documents", replies, "top_n", replies.size()),
                        deadline,
                        reply -> scores.apply(reply.path("results"), result -> number(result.path("relevance_score"))));
            case POOLING ->
                call(
                        keepingTheEnd(Map.of("input", whole, "task", evaluator.poolingTask(), "use_activation", false)),
                        deadline,
                        reply -> scores.apply(reply.path("data"), result -> pooled(result.path("data"))));
            default ->
                call(
                        keepingTheEnd(Map.of("input", whole, "use_activation", false)),
                        deadline,
                        reply -> scores.apply(reply.path("data"), result -> reward(result.path("probs"))));
        };
    }

    /** Hosted rerankers refuse fields that they do not know, so vLLM's are sent only once the input has been refused. */
    private List<Double> rerank(Map<String, ?> request, Deadline deadline, Function<JsonNode, List<Double>> read) {
        try {
            return call(request, deadline, read);
        } catch (RequestFailedException e) {
            if (!e.contentRefused() || !e.reason().contains("maximum context length")) {
                throw e;
            }
            return call(keepingTheEnd(request), deadline, read);
        }
    }

    /** vLLM refuses input that is longer than its model takes, unless it is told which end to cut. The reply is last. */
    private static Map<String, ?> keepingTheEnd(Map<String, ?> request) {
        var cut = new LinkedHashMap<String, Object>(request);
        cut.put("truncate_prompt_tokens", -1);
        cut.put("truncation_side", "left");
        return cut;
    }

    private Map<String, ?> named(Map<String, ?> request) {
        var body = new LinkedHashMap<String, Object>(request);
        if (evaluator.model() != null) {
            body.put("model", evaluator.model());
        }
        return body;
    }

    private <T> T call(Map<String, ?> request, Deadline deadline, Function<JsonNode, T> read) {
        try {
            return read.apply(route.post(named(request), deadline));
        } catch (RequestFailedException e) {
            throw e.of(evaluator.role().title());
        }
    }

    /** A reranker answers with the best first, so only each result's index says what it belongs to. */
    private static List<JsonNode> inOrder(JsonNode results, int count) {
        List<JsonNode> sorted = results.valueStream()
                .sorted(Comparator.comparingInt(result -> result.path("index").asInt(-1)))
                .toList();
        if (sorted.size() != count
                || IntStream.range(0, count)
                        .anyMatch(i -> sorted.get(i).path("index").asInt(-1) != i)) {
            throw RequestFailedException.badReply(
                    "The reply does not have one result for each of the " + Units.count(count, "text") + " sent.");
        }
        return sorted;
    }

    private double pooled(JsonNode data) {
        boolean perToken = evaluator.poolingTask().equals(Evaluator.PER_TOKEN)
                || data.path(0).isArray();
        return reward(perToken ? data.path(data.size() - 1) : data);
    }

    /** One output is the reward itself. Of two, the second is the good class. */
    private static double reward(JsonNode outputs) {
        if (!outputs.isArray()) {
            return number(outputs);
        }
        return switch (outputs.size()) {
            case 1 -> number(outputs.path(0));
            case 2 -> number(outputs.path(1)) - number(outputs.path(0));
            default ->
                throw RequestFailedException.badReply("The model gives " + outputs.size()
                        + " numbers for a text, where a reward model gives one or two.");
        };
    }

    private static double number(JsonNode value) {
        if (!value.isNumber() || !Double.isFinite(value.asDouble())) {
            throw RequestFailedException.badReply("A score in the reply is missing or is not a number.");
        }
        return value.asDouble();
    }
}
