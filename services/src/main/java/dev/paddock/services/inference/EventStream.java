package dev.paddock.services.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.text.Units;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** Reads one streamed completion, and times its tokens. */
final class EventStream {
    private static final int MAX_LINE_BYTES = 1_000_000;
    private static final int MAX_OTHER_CHARS = 10_000;

    private final ReplyErrors errors;

    private final Consumer<JsonNode> listener;
    private final StringBuilder other = new StringBuilder();
    private TokenUsage usage = new TokenUsage(null, null);
    private int chunks;
    private long firstNanos;
    private long lastNanos;
    private @Nullable Long firstAnswerNanos;
    private boolean reasoned;
    private boolean said;
    private boolean finished;

    /** @param listener hears of each choice as it arrives */
    EventStream(ReplyErrors errors, Consumer<JsonNode> listener) {
        this.errors = errors;
        this.listener = listener;
    }

    Answer read(BufferedSource body) throws IOException {
        return answer(consume(body));
    }

    /** For a caller, to whom an empty reply is one too. */
    TokenUsage relay(BufferedSource body) throws IOException {
        consume(body);
        return usage;
    }

    /** @return when it ended */
    private long consume(BufferedSource body) throws IOException {
        boolean errorEvent = false;
        while (!body.exhausted()) {
            long end = body.indexOf((byte) '\n', 0, MAX_LINE_BYTES);
            if (end < 0 && body.getBuffer().size() >= MAX_LINE_BYTES) {
                throw RequestFailedException.badReply(
                        "A line of the stream is longer than the limit of " + Units.bytes(MAX_LINE_BYTES) + ".");
            }
            String line = requireNonNull(body.readUtf8Line());
            long now = System.nanoTime();
            if (errorEvent && (line.isEmpty() || line.startsWith("data:"))) {
                throw error(line.replaceFirst("^data:", ""));
            } else if (line.startsWith("event:")) {
                errorEvent = line.substring("event:".length()).strip().equalsIgnoreCase("error");
            } else if (line.startsWith("data:")) {
                String data = line.substring("data:".length()).strip();
                if (data.equals("[DONE]")) {
                    return now;
                } else if (!data.isEmpty()) {
                    accept(errors.json(data.getBytes(UTF_8)), now);
                }
            } else if (line.startsWith("error:")) {
                throw error(line.substring("error:".length()));
            } else if (!line.startsWith(":") && other.length() < MAX_OTHER_CHARS) {
                other.append(line);
            }
        }
        if (errorEvent) {
            throw error("");
        }
        if (chunks == 0 && !other.isEmpty()) {
            throw RequestFailedException.badReply("The reply is not a stream: "
                    + errors.explanation(other.toString().getBytes(UTF_8)));
        }
        if (!finished) {
            throw RequestFailedException.badReply("The stream broke off after " + Units.count(chunks, "chunk") + ".");
        }
        return System.nanoTime();
    }

    /** What a time-out found. */
    String stall(Duration limit) {
        return chunks == 0
                ? "No token within " + Units.duration(limit) + "."
                : "The stream stalled: it was unfinished after " + Units.duration(limit) + ", with "
                        + Units.count(chunks, "chunk") + " and none for "
                        + Units.seconds((System.nanoTime() - lastNanos) / 1e9) + ".";
    }

    private RequestFailedException error(String data) {
        return RequestFailedException.badReply(
                "The stream holds an error: " + errors.explanation(data.getBytes(UTF_8)));
    }

    private void accept(JsonNode event, long now) {
        for (JsonNode choice : event.path("choices")) {
            ReplyText text = ReplyText.of(choice);
            if (!text.isEmpty()) {
                firstNanos = chunks++ == 0 ? now : firstNanos;
                lastNanos = now;
                reasoned |= !text.reasoning().isEmpty();
                if (firstAnswerNanos == null && !text.answer().isBlank()) {
                    // The blank lines that part reasoning from an answer are not yet the answer.
                    firstAnswerNanos = reasoned ? now : firstNanos;
                }
                said |= !text.isBlank();
            }
            Completion.requireNotAborted(choice);
            listener.accept(choice);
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
                usage,
                endNanos,
                firstNanos,
                firstAnswerNanos,
                chunks < 2 ? null : (lastNanos - firstNanos) / 1e9 / (tokens - 1));
    }
}
