package dev.paddock.services.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.paddock.model.latency.LoadPlan;
import dev.paddock.model.latency.Sample;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.Json;
import dev.paddock.services.files.SafeFiles;
import dev.paddock.services.secrets.Secrets;
import dev.paddock.services.threads.Pause;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/**
 * JSON over HTTP to one model server, fit for measuring: no retries, no redirects, no cap on connections, and one
 * deadline for the whole call. Call it on a virtual thread, where an interrupt also ends a blocked read.
 */
final class ServerConnection {
    private static final int MAX_REPLY_BYTES = 32_000_000;
    private static final int MAX_ERROR_LENGTH = 300;
    private static final Duration METRICS_TIMEOUT = Duration.ofSeconds(2);
    private static final MediaType JSON = MediaType.get("application/json");
    private static final OkHttpClient HTTP = new OkHttpClient.Builder()
            .retryOnConnectionFailure(false)
            .followRedirects(false)
            .connectTimeout(Duration.ZERO)
            .readTimeout(Duration.ZERO)
            .writeTimeout(Duration.ZERO)
            // Servers drop idle connections after as little as 2 s, and reusing a dropped one would read as a failure.
            .connectionPool(new ConnectionPool(LoadPlan.MAX_CONCURRENCY, 1, TimeUnit.SECONDS))
            .addNetworkInterceptor(ServerConnection::buffer)
            .build();

    private final HttpUrl base;
    private final @Nullable String authorization;
    private final Secrets secrets;

    ServerConnection(HttpUrl base, @Nullable String authorization, Secrets secrets) {
        this.base = base;
        this.authorization = authorization;
        this.secrets = secrets;
    }

    /**
     * To a server that a user has named.
     *
     * @param url with or without {@code /v1} and a route
     * @param keyVariable the environment variable that may hold its key
     */
    static ServerConnection to(String url, String keyVariable, Secrets secrets) {
        HttpUrl parsed = HttpUrl.parse(url);
        if (parsed == null) {
            throw new BadInputException("The URL must be an http or https address, such as http://127.0.0.1:8000.");
        }
        if (!parsed.username().isEmpty() || !parsed.password().isEmpty()) {
            throw new BadInputException("The URL holds credentials. Put the key in " + keyVariable + " instead.");
        }
        String path =
                parsed.encodedPath().replaceFirst("(/v1(/(chat/)?completions)?)?(/classify|/pooling|/rerank)?/*$", "");
        return new ServerConnection(
                parsed.newBuilder().encodedPath(path + "/").build(),
                secrets.bearer(keyVariable).orElse(null),
                secrets);
    }

    /** The body of a successful reply. */
    byte[] get(String path, Deadline deadline) {
        return send(request(path), deadline);
    }

    JsonNode post(String path, Map<String, ?> body, Deadline deadline) {
        return json(postForBytes(path, body, deadline));
    }

    byte[] postForBytes(String path, Map<String, ?> body, Deadline deadline) {
        return send(posting(path, body), deadline);
    }

    /** Asks for the reply as a stream. */
    Answer stream(String path, Map<String, Object> body, Deadline deadline) {
        body.put("stream", true);
        body.put("stream_options", Map.of("include_usage", true));
        var stream = new EventStream(this);
        return call(posting(path, body).tag(EventStream.class, stream), deadline, stream::read, stream::stall);
    }

    /** How many tokens the server makes of a text. */
    int countTokens(@Nullable String model, String text, Deadline deadline) {
        // vLLM reads prompt and llama-server reads content; each ignores the other's fields.
        var body = new HashMap<String, Object>(
                Map.of("prompt", text, "add_special_tokens", true, "content", text, "add_special", true));
        Optional.ofNullable(model).ifPresent(name -> body.put("model", name));
        JsonNode tokens = post("tokenize", body, deadline).path("tokens");
        if (!tokens.isArray()) {
            throw RequestFailedException.badReply("The reply from /tokenize has no tokens.");
        }
        return tokens.size();
    }

    /** Empty if the server offers none just now. */
    String metrics() {
        try {
            return new String(get("metrics", Deadline.in(METRICS_TIMEOUT)), UTF_8);
        } catch (RequestFailedException e) {
            return "";
        }
    }

    JsonNode json(byte[] reply) {
        JsonNode json = parse(reply);
        if (!json.isObject()) {
            throw RequestFailedException.badReply("The reply is not a JSON object: " + explanation(reply));
        }
        if (json.hasNonNull("error") || json.path("object").asText().equals("error")) {
            throw RequestFailedException.badReply("The reply holds an error: " + explanation(reply));
        }
        return json;
    }

    private Request.Builder request(String path) {
        var request = new Request.Builder()
                .url(base.newBuilder().addPathSegments(path).build())
                .header("Accept-Encoding", "identity");
        return authorization == null ? request : request.header("Authorization", authorization);
    }

    private Request.Builder posting(String path, Map<String, ?> body) {
        return request(path).post(RequestBody.create(Json.write(body).getBytes(UTF_8), JSON));
    }

    private byte[] send(Request.Builder request, Deadline deadline) {
        byte[] body = call(
                request,
                deadline,
                BufferedSource::readByteArray,
                limit -> "No reply within " + Units.duration(limit) + ".");
        if (body.length > MAX_REPLY_BYTES) {
            throw RequestFailedException.badReply(
                    "The reply is larger than the limit of " + Units.bytes(MAX_REPLY_BYTES) + ".");
        }
        return body;
    }

    private interface Reading<T> {
        T read(BufferedSource body) throws IOException;
    }

    private <T> T call(
            Request.Builder request, Deadline deadline, Reading<T> reading, Function<Duration, String> late) {
        Call call = HTTP.newCall(request.build());
        call.timeout().timeout(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
        try (Response response = call.execute()) {
            if (!response.isSuccessful()) {
                throw new RequestFailedException(
                        Sample.Outcome.HTTP_ERROR,
                        response.code(),
                        "HTTP " + response.code() + ": "
                                + explanation(response.body().bytes()));
            }
            return reading.read(response.body().source());
        } catch (IOException e) {
            Pause.checkCancelled();
            throw call.isCanceled()
                    ? new RequestFailedException(Sample.Outcome.TIMEOUT, null, late.apply(deadline.limit()))
                    : new RequestFailedException(
                            Sample.Outcome.CONNECTION_ERROR,
                            null,
                            "The connection failed: " + secrets.redact(SafeFiles.reason(e)) + ".");
        }
    }

    /** Reads a bounded reply while the connection is still ours, so that it can be closed if it must not be reused. */
    private static Response buffer(Interceptor.Chain chain) throws IOException {
        Response response = chain.proceed(chain.request());
        EventStream stream = chain.request().tag(EventStream.class);
        if (response.isSuccessful() && stream != null) {
            // llama-server promises to keep the connection, and then drops it after every stream.
            if ("llama.cpp".equals(response.header("Server"))) {
                stream.closeAtEnd(requireNonNull(chain.connection()).socket());
            }
            return response;
        }
        try (response) {
            ResponseBody body = response.peekBody(MAX_REPLY_BYTES + 1L);
            // An HTTP/1.0 server closes after each reply without saying so, which OkHttp does not expect.
            if (response.protocol() == Protocol.HTTP_1_0) {
                requireNonNull(chain.connection()).socket().close();
            }
            // Without the header, OkHttp does not repeat a 503 by itself.
            return response.newBuilder().body(body).removeHeader("Retry-After").build();
        }
    }

    /** The server's own words, from whichever shape of error it uses. */
    String explanation(byte[] body) {
        JsonNode json = parse(body);
        String text = Stream.of(
                        json.at("/error/message"), json.path("error"), json.path("message"), json.path("detail"))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElseGet(() -> new String(body, UTF_8));
        String line = secrets.redact(text).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        return line.isEmpty() ? "(empty)" : line.substring(0, Math.min(line.length(), MAX_ERROR_LENGTH));
    }

    private static JsonNode parse(byte[] body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }
}
