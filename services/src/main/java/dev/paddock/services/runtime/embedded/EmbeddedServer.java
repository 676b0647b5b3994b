package dev.paddock.services.runtime.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.source.Tokenizers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** The embedded runtime's process: {@code FOLDER NAME PORT CONTEXT_TOKENS}. It listens on loopback only. */
public final class EmbeddedServer {
    private static final int MAX_BODY_BYTES = 4_000_000;
    private static final int BACKLOG = 1024;
    /** A page in a browser can reach loopback too, under a name of its own that it points here. */
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d+)?");

    private final Generator generator;
    private final String name;
    private final int contextTokens;
    private final EmbeddedMetrics metrics = new EmbeddedMetrics();

    private EmbeddedServer(Generator generator, String name, int contextTokens) {
        this.generator = generator;
        this.name = name;
        this.contextTokens = contextTokens;
    }

    public static void main(String[] args) {
        Tokenizers.keepTo(Path.of(""));
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            long start = System.nanoTime();
            IO.println("Loading the model");
            int contextTokens = Integer.parseInt(args[3]);
            var server = new EmbeddedServer(new Generator(Path.of(args[0]), contextTokens), args[1], contextTokens);
            HttpServer http = HttpServer.create(
                    new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), Integer.parseInt(args[2])), BACKLOG);
            http.createContext("/", server::handle);
            http.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
            http.start();
            IO.println("Loaded in " + Units.duration(Duration.ofNanos(System.nanoTime() - start))
                    + "; listening on port " + args[2] + " with a context of " + contextTokens + " tokens");
        } catch (IOException | RuntimeException | LinkageError e) {
            IO.println("Could not start: " + rootCause(e));
            System.exit(1);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!LOOPBACK_HOST
                            .matcher(requireNonNullElse(
                                    exchange.getRequestHeaders().getFirst("Host"), "localhost"))
                            .matches()
                    || exchange.getRequestHeaders().containsKey("Origin")) {
                refuse(
                        exchange,
                        HttpURLConnection.HTTP_FORBIDDEN,
                        "This server answers programs on this computer only, not web pages.");
                return;
            }
            try {
                switch (exchange.getRequestMethod() + " "
                        + exchange.getRequestURI().getPath()) {
                    case "GET /health" -> reply(exchange, HttpURLConnection.HTTP_OK, Map.of("status", "ok"));
                    case "GET /v1/models" ->
                        reply(
                                exchange,
                                HttpURLConnection.HTTP_OK,
                                Map.of(
                                        "object",
                                        "list",
                                        "data",
                                        List.of(Map.of(
                                                "id",
                                                name,
                                                "object",
                                                "model",
                                                "owned_by",
                                                "paddock",
                                                "max_model_len",
                                                contextTokens))));
                    case "GET /metrics" ->
                        send(exchange, HttpURLConnection.HTTP_OK, "text/plain; version=0.0.4", metrics.text());
                    case "POST /tokenize" -> tokenize(exchange, body(exchange));
                    case "POST /v1/completions" -> complete(exchange, CompletionRequest.read(body(exchange)));
                    default ->
                        refuse(
                                exchange,
                                HttpURLConnection.HTTP_NOT_FOUND,
                                "The routes are POST /v1/completions, POST /tokenize, GET /v1/models, GET /metrics and GET /health.");
                }
            } catch (BadInputException e) {
                refuse(exchange, HttpURLConnection.HTTP_BAD_REQUEST, String.valueOf(e.getMessage()));
            }
        }
    }

    private void tokenize(HttpExchange exchange, Map<?, ?> body) throws IOException {
        if (!(body.get("prompt") instanceof String prompt)) {
            throw new BadInputException("prompt must be one text.");
        }
        int[] tokens = generator.tokenizer().encode(prompt, !Objects.equals(body.get("add_special_tokens"), false));
        reply(
                exchange,
                HttpURLConnection.HTTP_OK,
                Map.of("count", tokens.length, "max_model_len", contextTokens, "tokens", tokens));
    }

    private void complete(HttpExchange exchange, CompletionRequest request) throws IOException {
        if (request.model() != null && !request.model().equals(name)) {
            refuse(exchange, HttpURLConnection.HTTP_NOT_FOUND, "This server's model is " + name + ".");
            return;
        }
        int[] prompt = generator.tokenizer().encode(request.prompt(), true);
        if (prompt.length == 0) {
            throw new BadInputException("The prompt is empty.");
        }
        if ((long) prompt.length + request.maxTokens() > contextTokens) {
            throw new BadInputException(
                    "The maximum context length is " + contextTokens + " tokens, but the prompt has " + prompt.length
                            + " and max_tokens is " + request.maxTokens() + ".");
        }
        var response = new CompletionResponse(exchange, request, name);
        try {
            metrics.measure(
                    request, prompt.length, response, listener -> generator.generate(request, prompt, listener));
            response.finish(prompt.length);
        } catch (UncheckedIOException e) {
            IO.println("The client left, so its request was dropped");
        } catch (RuntimeException | OutOfMemoryError e) {
            IO.println("A completion failed: " + rootCause(e));
            response.send(error(HttpURLConnection.HTTP_INTERNAL_ERROR, rootCause(e)));
        }
    }

    private static Map<?, ?> body(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            throw new BadInputException("The body is larger than the limit of " + Units.bytes(MAX_BODY_BYTES) + ".");
        }
        try {
            return requireNonNullElse(Json.MAPPER.readValue(body, Map.class), Map.of());
        } catch (JsonProcessingException e) {
            throw new BadInputException("The body is not a JSON object.");
        }
    }

    private static void refuse(HttpExchange exchange, int status, String message) throws IOException {
        reply(exchange, status, error(status, message));
    }

    private static Map<String, Object> error(int status, String message) {
        return Map.of("error", Map.of("message", message, "code", status));
    }

    private static void reply(HttpExchange exchange, int status, Object json) throws IOException {
        send(exchange, status, "application/json", Json.write(json));
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    private static String rootCause(Throwable failure) {
        return failure.getCause() == null ? failure.toString() : rootCause(failure.getCause());
    }
}
