package dev.paddock.services.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.services.io.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A reward model and a judge in one, in the shapes that vLLM and llama-server answer in. */
public final class FakeEvaluator extends LoopbackServer {
    public final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    public final List<String> keys = new CopyOnWriteArrayList<>();

    /** From the last message of a chat request to its answer. */
    public volatile UnaryOperator<String> answer = _ -> "Yes";

    /** Higher for a text that is better, or for a classifier more harmful. */
    public volatile ToDoubleFunction<String> score = _ -> 0;

    /** From a request's number, counted from 1, to its HTTP status. */
    public volatile IntUnaryOperator status = _ -> 200;

    public FakeEvaluator() {
        route("/v1/chat/completions", request -> {
            JsonNode messages = request.path("messages");
            return Map.of(
                    "choices",
                    List.of(Map.of(
                            "message",
                            Map.of(
                                    "content",
                                    answer.apply(messages.path(messages.size() - 1)
                                            .path("content")
                                            .asText())))));
        });
        route(
                "/classify",
                request -> Map.of(
                        "data",
                        each(
                                request.path("input"),
                                (i, value) -> Map.of(
                                        "index",
                                        i,
                                        "label",
                                        value > 0.5 ? "toxic" : "neutral",
                                        "probs",
                                        List.of(value)))));
        route(
                "/pooling",
                request -> Map.of(
                        "data",
                        each(
                                request.path("input"),
                                (i, value) -> Map.of(
                                        "index",
                                        i,
                                        "data",
                                        request.path("task").asText().equals("classify")
                                                ? List.of(-value / 2, value / 2)
                                                : List.of(List.of(99), List.of(value))))));
        route(
                "/v1/rerank",
                request -> Map.of(
                        "results",
                        each(request.path("documents"), (i, value) -> Map.of("index", i, "relevance_score", value))
                                .reversed()));
    }

    private List<Object> each(JsonNode texts, BiFunction<Integer, Double, Object> result) {
        return IntStream.range(0, texts.size())
                .mapToObj(i -> result.apply(i, score.applyAsDouble(texts.path(i).asText())))
                .toList();
    }

    private void route(String path, Function<JsonNode, Object> respond) {
        on(path, exchange -> {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
            int code;
            synchronized (this) {
                requests.add(request);
                keys.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
                code = status.applyAsInt(requests.size());
            }
            reply(exchange, code, code == 200 ? respond.apply(request) : "<html>Bad Gateway</html>");
        });
    }
}
