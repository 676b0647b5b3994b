package dev.paddock.services.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.paddock.services.io.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** Answers as vLLM does, with one token to a character. */
public final class FakeModelServer extends LoopbackServer {
    /** The bodies of completion requests, other than one-token probes. */
    public final List<JsonNode> completions = new CopyOnWriteArrayList<>();
    /** Each answers one completion, in place of the usual reply. */
    public final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();

    public volatile boolean healthy = true;

    public FakeModelServer() {
        this("127.0.0.1", 0);
    }

    public FakeModelServer(String host, int port) {
        super(host, port);
        on("/health", exchange -> reply(exchange, healthy ? 200 : 503, ""));
        on("/v1/models", exchange -> reply(exchange, 200, Map.of("data", List.of(Map.of("id", "listed-model")))));
        on(
                "/tokenize",
                exchange -> reply(
                        exchange,
                        200,
                        Map.of(
                                "tokens",
                                body(exchange).path("prompt").asText().chars().toArray())));
        on("/v1/completions", this::complete);
    }

    public void failNext(int requests) {
        for (int i = 0; i < requests; i++) {
            script.add(exchange -> reply(exchange, 502, "<html>Bad Gateway</html>"));
        }
    }

    private void complete(HttpExchange exchange) throws IOException {
        JsonNode request = body(exchange);
        HttpHandler scripted = null;
        if (request.path("max_tokens").asInt() > 1) {
            completions.add(request);
            scripted = script.poll();
        }
        if (scripted != null) {
            scripted.handle(exchange);
            return;
        }
        // The last candidate is the likeliest.
        var choices = IntStream.range(0, request.path("n").asInt(1))
                .mapToObj(i -> Map.of(
                        "text",
                        " reply " + i,
                        "logprobs",
                        Map.of("tokens", List.of(" reply " + i), "token_logprobs", List.of(-1.0 / (i + 1)))))
                .toList();
        reply(
                exchange,
                200,
                Map.of("choices", choices, "usage", Map.of("prompt_tokens", 7, "completion_tokens", choices.size())));
    }

    private static JsonNode body(HttpExchange exchange) throws IOException {
        return Json.MAPPER.readTree(exchange.getRequestBody());
    }
}
