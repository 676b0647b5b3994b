package dev.paddock.services.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.text.Units;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** Reads one streamed completion, and times its tokens. */
final class EventStream {
    private static final int MAX_LINE_BYTES = 1_000_000;
    private static final int MAX_OTHER_CHARS = 10_000;

    private final ServerConnection server;
    private final StringBuilder other = new StringBuilder();
    private TokenUsage usage = new TokenUsage(null, null);
    private int chunks;
    private long firstNanos;
    private long lastNanos;
    private boolean said;
    private boolean finished;
    private @Nullable Socket spent;

    EventStream(ServerConnection server) {
        this.server = server;
    }

    /** Keeps a connection from being used again. */
    void closeAtEnd(Socket socket) {
        spent = socket;
    }

    Answer read(BufferedSource body) throws IOException {
        try (var _ = spent) {
            return events(body);
        }
    }

    private Answer events(BufferedSource body) throws IOException {
        while (!body.exhausted()) {
            long end = body.indexOf((byte) '\n', 0, MAX_LINE_BYTES);
            if (end < 0 && body.getBuffer().size() >= MAX_LINE_BYTES) {
                throw RequestFailedException.badReply(
                        "A line of the stream is longer than the limit of " + Units.bytes(MAX_LINE_BYTES) + ".");
            }
            String line = requireNonNull(body.readUtf8Line());
            long now = System.nanoTime();
            if (line.startsWith("data:")) {
                String data = line.substring("data:".length()).strip();
                if (data.equals("[DONE]")) {
                    return answer(now);
                } else if (!data.isEmpty()) {
                    accept(server.json(data.getBytes(UTF_8)), now);
                }
            } else if (line.startsWith("error:")) {
                throw RequestFailedException.badReply("The stream holds an error: "
                        + server.explanation(line.substring("error:".length()).getBytes(UTF_8)));
            } else if (!line.startsWith(":") && other.length() < MAX_OTHER_CHARS) {
                other.append(line);
            }
        }
        if (chunks == 0 && !other.isEmpty()) {
            throw RequestFailedException.badReply("The reply is not a stream: "
                    + server.explanation(other.toString().getBytes(UTF_8)));
        }
        if (!finished) {
            throw RequestFailedException.badReply("The stream broke off after " + Units.count(chunks, "chunk") + ".");
        }
        return answer(System.nanoTime());
    }

    /** What a time-out found. */
    String stall(Duration limit) {
        return chunks == 0
                ? "No token within " + Units.duration(limit) + "."
                : "The stream stalled: it was unfinished after " + Units.duration(limit) + ", with "
                        + Units.count(chunks, "chunk") + " and none for "
                        + Units.seconds((System.nanoTime() - lastNanos) / 1e9) + ".";
    }

    private void accept(JsonNode event, long now) {
        for (JsonNode choice : event.path("choices")) {
            JsonNode delta = choice.path("delta");
            String text = choice.path("text").asText("")
                    + delta.path("content").asText("")
                    + delta.path("reasoning_content").asText("");
            if (!text.isEmpty()) {
                firstNanos = chunks++ == 0 ? now : firstNanos;
                lastNanos = now;
                said |= !text.isBlank();
            }
            Completion.requireNotAborted(choice);
            finished |= choice.hasNonNull("finish_reason");
        }
        if (event.hasNonNull("usage")) {
            usage = TokenUsage.of(event);
        }
    }

    private Answer answer(long endNanos) {
        if (!said) {
            throw RequestFailedException.badReply("The reply is empty: the stream held no text.");
        }
        // A chunk may hold several tokens, so the server's count is preferred.
        int tokens = Math.max(chunks, requireNonNullElse(usage.completion(), 0));
        return new Answer(
                usage, endNanos, firstNanos, chunks < 2 ? null : (lastNanos - firstNanos) / 1e9 / (tokens - 1));
    }
}
