package dev.paddock.services.runtime.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import dev.paddock.services.io.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Writes a completion to the client in OpenAI's shape, whole or as server-sent events. */
final class CompletionResponse implements Generator.Listener {
    private static final long KEEP_ALIVE_NANOS = Duration.ofMillis(200).toNanos();

    private final CompletionRequest request;
    private final OutputStream out;
    private final ObjectNode envelope = Json.MAPPER.createObjectNode();
    private final ArrayNode choices = Json.MAPPER.createArrayNode();
    private final List<Generator.Step> steps = new ArrayList<>();
    private int generated;
    private long lastWrite = System.nanoTime();

    CompletionResponse(HttpExchange exchange, CompletionRequest request, String model) throws IOException {
        this.request = request;
        envelope.put("id", "cmpl-" + UUID.randomUUID())
                .put("object", "text_completion")
                .put("created", Instant.now().getEpochSecond())
                .put("model", model);
        exchange.getResponseHeaders().set("Content-Type", request.stream() ? "text/event-stream" : "application/json");
        exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, 0);
        this.out = exchange.getResponseBody();
    }

    @Override
    public void step(Generator.Step step) {
        generated++;
        steps.add(step);
        if (request.stream() || step.finishReason() != null) {
            choices.add(choice(steps));
            steps.clear();
        }
        if (request.stream()) {
            send(envelope.deepCopy().set("choices", choices));
            choices.removeAll();
        }
        working();
    }

    /** Only a write shows that the client has left, and both JSON and an event stream allow a blank line. */
    @Override
    public void working() {
        if (System.nanoTime() - lastWrite > KEEP_ALIVE_NANOS) {
            write("\n");
        }
    }

    void finish(int promptTokens) {
        ObjectNode reply = envelope.deepCopy().set("choices", choices);
        reply.putObject("usage")
                .put("prompt_tokens", promptTokens)
                .put("completion_tokens", generated)
                .put("total_tokens", promptTokens + generated);
        if (!request.stream() || request.streamUsage()) {
            send(reply);
        }
        if (request.stream()) {
            write("data: [DONE]\n\n");
        }
    }

    void send(Object json) {
        write(request.stream() ? "data: " + Json.write(json) + "\n\n" : Json.write(json));
    }

    private ObjectNode choice(List<Generator.Step> steps) {
        ObjectNode choice = Json.MAPPER
                .createObjectNode()
                .put("index", steps.getLast().candidate())
                .put("text", steps.stream().map(Generator.Step::text).collect(joining()))
                .put("finish_reason", steps.getLast().finishReason())
                .putNull("logprobs");
        if (request.logProbabilities()) {
            choice.putObject("logprobs")
                    .putPOJO(
                            "tokens",
                            steps.stream().map(step -> step.token().text()).toList())
                    .putPOJO(
                            "token_logprobs",
                            steps.stream()
                                    .map(step -> step.token().logProbability())
                                    .toList());
        }
        return choice;
    }

    private void write(String text) {
        try {
            out.write(text.getBytes(UTF_8));
            out.flush();
            lastWrite = System.nanoTime();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
