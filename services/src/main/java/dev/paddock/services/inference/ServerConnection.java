package dev.paddock.services.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Sample;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/**
 * JSON over HTTP to one model server, fit for measuring: no retries, no redirects, no cap on connections, and one
 * deadline for the whole call. Call it on a virtual thread, where an interrupt also ends a blocked read.
 */
final class ServerConnection {
    static final int MAX_REPLY_BYTES = 32_000_000;

    private static final Duration METRICS_TIMEOUT = Duration.ofSeconds(2);
    private static final MediaType JSON = MediaType.get("application/json");

    private static final OkHttpClient SHARED = new OkHttpClient.Builder()
            .socketFactory(new NoDelaySockets())
            .retryOnConnectionFailure(false)
            .followRedirects(false)
            .connectTimeout(Duration.ZERO)
            .readTimeout(Duration.ZERO)
            .writeTimeout(Duration.ZERO)
            // Servers drop idle connections after as little as 2 s, and reusing a dropped one would read as a failure.
            .connectionPool(new ConnectionPool(LoadPlan.MAX_CONCURRENCY, 1, TimeUnit.SECONDS))
            .addInterceptor(chain -> chain.withReadTimeout(
                            (int) requireNonNull(chain.request().tag(Exchange.class))
                                    .silence
                                    .toMillis(),
                            TimeUnit.MILLISECONDS)
                    .proceed(chain.request()))
            .addNetworkInterceptor(
                    chain -> requireNonNull(chain.request().tag(Exchange.class)).run(chain))
            .build();

    private static final OkHttpClient ONE_ADDRESS =
            SHARED.newBuilder().fastFallback(false).build();
    private static final Pattern IPV4 = Pattern.compile("[\\d.]+");

    private final OkHttpClient http;
    private final ServerUrl url;
    private final Headers headers;
    private final ReplyErrors errors;

    private ServerConnection(
            OkHttpClient http,
            ServerUrl url,
            @Nullable String authorization,
            @Nullable String keyVariable,
            Secrets secrets) {
        // Racing a host's addresses takes a second thread for each connection, and a pod or a tunnel has only one.
        this.http = http.equals(SHARED) && IPV4.matcher(url.atRoot("").host()).matches() ? ONE_ADDRESS : http;
        this.url = url;
        this.headers = authorization == null
                ? Headers.of("Accept-Encoding", "identity")
                : Headers.of("Accept-Encoding", "identity", "Authorization", authorization);
        this.errors = new ReplyErrors(keyVariable, authorization != null, secrets);
    }

    /** To a server that Paddock has started. */
    ServerConnection(HttpUrl base, @Nullable String authorization, Secrets secrets) {
        this(SHARED, new ServerUrl(base), authorization, null, secrets);
    }

    /**
     * To a server that a user has named.
     *
     * @param caFile certificates to trust besides this computer's
     * @param keyVariable the environment variable that may hold its key
     */
    static ServerConnection to(String url, @Nullable Path caFile, String keyVariable, Secrets secrets) {
        return new ServerConnection(
                caFile == null ? SHARED : ServerTrust.trusting(SHARED, caFile),
                ServerUrl.parse(url, keyVariable),
                secrets.bearer(keyVariable).orElse(null),
                keyVariable,
                secrets);
    }

    static ServerConnection withoutKey(String url, @Nullable Path caFile, Secrets secrets) {
        return new ServerConnection(
                caFile == null ? SHARED : ServerTrust.trusting(SHARED, caFile),
                ServerUrl.parse(url, Secrets.API_KEY),
                null,
                null,
                secrets);
    }

    ServerUrl url() {
        return url;
    }

    /** The body of a successful reply. */
    byte[] get(String path, Deadline deadline) {
        return get(url.atRoot(path), deadline);
    }

    JsonNode getJson(HttpUrl from, Deadline deadline) {
        return errors.json(get(from, deadline));
    }

    JsonNode post(String path, Map<String, ?> body, Deadline deadline) {
        return post(url.atRoot(path), body, deadline);
    }

    JsonNode post(HttpUrl to, Map<String, ?> body, Deadline deadline) {
        return errors.json(call(
                posting(to, body),
                deadline,
                new Exchange<>(ServerConnection::whole, false),
                ServerConnection::noReply));
    }

    /** Times a completion, and keeps none of its text. */
    Answer time(HttpUrl to, Map<String, Object> body, boolean streamed, Deadline deadline) {
        if (!streamed) {
            return call(
                    posting(to, body),
                    deadline,
                    new Exchange<>(reply -> WholeReply.read(reply, errors), false),
                    ServerConnection::noReply);
        }
        var stream = new EventStream(errors, _ -> {});
        return call(streaming(to, body), deadline, new Exchange<>(stream::read, true), stream::stall);
    }

    /**
     * Passes a completion on as it is written.
     *
     * @param silence the longest that the server may send nothing
     */
    TokenUsage relay(
            String path, Map<String, Object> body, Deadline deadline, Duration silence, Consumer<JsonNode> choices) {
        var stream = new EventStream(errors, choices);
        return call(
                streaming(url.atRoot(path), body),
                deadline,
                new Exchange<>(stream::relay, true).silentAtMost(silence),
                stream::stall);
    }

    private Request.Builder streaming(HttpUrl to, Map<String, Object> body) {
        body.put("stream", true);
        body.put("stream_options", Map.of("include_usage", true));
        return posting(to, body);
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

    private byte[] get(HttpUrl from, Deadline deadline) {
        return call(
                new Request.Builder().url(from).headers(headers),
                deadline,
                new Exchange<>(ServerConnection::whole, false),
                ServerConnection::noReply);
    }

    private Request.Builder posting(HttpUrl to, Map<String, ?> body) {
        return new Request.Builder().url(to).headers(headers).post(RequestBody.create(Json.bytes(body), JSON));
    }

    private static String noReply(Duration limit) {
        return "No reply within " + Units.duration(limit) + ".";
    }

    private static byte[] whole(BufferedSource body) throws IOException {
        if (body.request(MAX_REPLY_BYTES + 1L)) {
            throw ReplyErrors.tooLarge();
        }
        return body.readByteArray();
    }

    private <T> T call(
            Request.Builder request, Deadline deadline, Exchange<T> exchange, Function<Duration, String> late) {
        Call call = http.newCall(request.tag(Exchange.class, exchange).build());
        call.timeout().timeout(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
        try (var _ = call.execute()) {
            return requireNonNull(exchange.result);
        } catch (IOException e) {
            Pause.checkCancelled();
            throw call.isCanceled()
                    ? new RequestFailedException(Sample.Outcome.TIMEOUT, null, late.apply(deadline.limit()))
                    : errors.unreachable(call.request().url(), e);
        }
    }

    private interface Reading<T> {
        T read(BufferedSource body) throws IOException;
    }

    /**
     * Reads a reply inside OkHttp's chain. There the connection is still ours, and can be closed before another thread
     * reuses it; and OkHttp, which never sees a refusal, cannot repeat the request.
     */
    private final class Exchange<T> {
        private final Reading<T> reading;
        private final boolean streamed;
        private Duration silence = Duration.ZERO;
        private @Nullable T result;

        Exchange(Reading<T> reading, boolean streamed) {
            this.reading = reading;
            this.streamed = streamed;
        }

        Exchange<T> silentAtMost(Duration longest) {
            silence = longest;
            return this;
        }

        Response run(Interceptor.Chain chain) throws IOException {
            Response response = chain.proceed(chain.request());
            // An HTTP/1.0 server closes after each reply without saying so, and llama-server after each stream.
            boolean spent = response.protocol() == Protocol.HTTP_1_0
                    || (streamed && "llama.cpp".equals(response.header("Server")));
            try (var _ = spent ? requireNonNull(chain.connection()).socket() : null;
                    response) {
                if (!response.isSuccessful()) {
                    throw errors.refusal(response);
                }
                result = reading.read(response.body().source());
                return response;
            }
        }
    }
}
