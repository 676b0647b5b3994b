package dev.paddock.services.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.paddock.model.load.Sample;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Says what went wrong with a request, and what to do about it.
 *
 * @param keyVariable the environment variable for the server's key; null where the user gives it none
 * @param keySent whether requests carry a key
 */
record ReplyErrors(@Nullable String keyVariable, boolean keySent, Secrets secrets) {
    private static final int MAX_LENGTH = 300;
    private static final int MAX_BODY_BYTES = 32_000;

    /** A reply as a JSON object that holds no error. */
    JsonNode json(byte[] reply) {
        return checked(parse(reply), () -> explanation(reply));
    }

    JsonNode checked(JsonNode reply, Supplier<String> explanation) {
        if (!reply.isObject()) {
            throw RequestFailedException.badReply("The reply is not a JSON object: " + explanation.get());
        }
        if (reply.hasNonNull("error") || reply.path("object").asText().equals("error")) {
            throw RequestFailedException.badReply("The reply holds an error: " + explanation.get());
        }
        return reply;
    }

    RequestFailedException refusal(Response response) throws IOException {
        String advice = "";
        if (response.isRedirect()) {
            HttpUrl elsewhere = response.request().url().resolve(requireNonNullElse(response.header("Location"), ""));
            advice = elsewhere == null
                    ? ""
                    : " It redirects to "
                            + secrets.redact(elsewhere.newBuilder().query(null).toString()) + ".";
        } else if (keyVariable != null && response.code() == HttpURLConnection.HTTP_UNAUTHORIZED) {
            advice = keySent
                    ? " Check the key in " + keyVariable + "."
                    : " Put the server's key in " + keyVariable + ".";
        }
        return new RequestFailedException(
                Sample.Outcome.HTTP_ERROR,
                response.code(),
                "HTTP " + response.code() + ": "
                        + explanation(response.peekBody(MAX_BODY_BYTES).bytes()) + " (at "
                        + secrets.redact(response.request().url().encodedPath()) + ")." + advice);
    }

    RequestFailedException unreachable(HttpUrl url, IOException failure) {
        String cause = ServerTrust.explain(failure).orElseGet(() -> switch (failure) {
            case UnknownHostException _ -> "the name " + url.host() + " is unknown";
            case ConnectException e when e.getCause() instanceof IOException why -> lowerFirst(SafeFiles.reason(why));
            case ProtocolException _ -> "the reply was cut off, or is not HTTP";
            case IOException e when e.getCause() instanceof EOFException -> "the server closed it without a reply";
            default -> lowerFirst(SafeFiles.reason(failure));
        });
        // Such a server answers plain text with a TLS alert, or hangs up.
        String hint =
                !url.isHttps() && (failure instanceof ProtocolException || failure.getCause() instanceof EOFException)
                        ? " If the server speaks TLS, begin the URL with https://."
                        : "";
        return new RequestFailedException(
                Sample.Outcome.CONNECTION_ERROR,
                null,
                secrets.redact("The connection to " + url.host() + ":" + url.port() + url.encodedPath() + " failed: "
                        + cause + "." + hint));
    }

    static RequestFailedException tooLarge() {
        return RequestFailedException.badReply(
                "The reply is larger than the limit of " + Units.bytes(ServerConnection.MAX_REPLY_BYTES) + ".");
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
        return line.isEmpty() ? "(empty)" : line.substring(0, Math.min(line.length(), MAX_LENGTH));
    }

    private static String lowerFirst(String text) {
        return text.isEmpty() ? text : Character.toLowerCase(text.charAt(0)) + text.substring(1);
    }

    private static JsonNode parse(byte[] body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }
}
