package dev.paddock.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.inference.Generation;
import dev.paddock.services.io.Json;
import dev.paddock.services.routing.NoAnswerException;
import dev.paddock.services.routing.Router;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** One reply in OpenAI's shapes. Its {@code model} is the version that answered. */
final class ChatCompletion {
    private static final String VERSION_HEADER = "Paddock-Submission";
    private static final byte[] DATA = "data: ".getBytes(UTF_8);
    private static final byte[] END = "\n\n".getBytes(UTF_8);

    private final Context http;
    private final boolean streamUsage;
    private final String id =
            "chatcmpl-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    private final long created = Instant.now().getEpochSecond();
    private boolean begun;

    ChatCompletion(Context http, boolean streamUsage) {
        this.http = http;
        this.streamUsage = streamUsage;
    }

    ObjectNode whole(Router.Answered answered) {
        http.header(VERSION_HEADER, answered.by().toString());
        ObjectNode body = head("chat.completion", answered.by());
        ObjectNode choice = ending(body, answered.generation());
        choice.putObject("message")
                .put("role", "assistant")
                .put("content", answered.generation().text());
        return withUsage(body, answered.generation());
    }

    /**
     * Nothing is sent before the first text, so until then a failure can have its status, and another member its turn.
     *
     * @throws UncheckedIOException if the caller has left
     */
    void stream(Function<Router.Listener, Router.Answered> request) {
        Router.Answered answered;
        try {
            answered = request.apply((by, piece) -> {
                text(by, piece);
                flush();
            });
        } catch (NoAnswerException e) {
            if (!begun) {
                throw e;
            }
            event(Json.bytes(OpenAiRoutes.error(HttpStatus.BAD_GATEWAY, String.valueOf(e.getMessage()), null)));
            return;
        }
        Generation generation = answered.generation();
        if (!begun || !generation.text().isEmpty()) {
            text(answered.by(), generation.text());
        }
        ObjectNode last = chunk(answered.by());
        ending(last, generation).putObject("delta");
        event(Json.bytes(last));
        if (streamUsage) {
            ObjectNode usage = chunk(answered.by());
            usage.putArray("choices");
            event(Json.bytes(withUsage(usage, generation)));
        }
        event("[DONE]".getBytes(UTF_8));
    }

    private void text(SubmissionId by, String piece) {
        ObjectNode chunk = chunk(by);
        ObjectNode delta = chunk.putArray("choices")
                .addObject()
                .put("index", 0)
                .putNull("finish_reason")
                .putObject("delta")
                .put("content", piece);
        if (!begun) {
            begun = true;
            delta.put("role", "assistant");
            // The last keeps nginx from gathering the stream.
            http.contentType("text/event-stream")
                    .header(VERSION_HEADER, by.toString())
                    .header("Cache-Control", "no-cache")
                    .header("X-Accel-Buffering", "no");
        }
        event(Json.bytes(chunk));
    }

    /** @return its one choice */
    private static ObjectNode ending(ObjectNode body, Generation generation) {
        body.putObject("paddock")
                .put("truncated", generation.truncated())
                .put("reward_model_failed", !generation.rewarded());
        return body.putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", generation.cutShort() ? "length" : "stop");
    }

    /** It counts every candidate. A server that gives no counts gets none invented. */
    private static ObjectNode withUsage(ObjectNode body, Generation generation) {
        Integer prompt = generation.usage().prompt();
        Integer completion = generation.usage().completion();
        if (prompt != null && completion != null) {
            body.putObject("usage")
                    .put("prompt_tokens", prompt)
                    .put("completion_tokens", completion)
                    .put("total_tokens", prompt + completion);
        }
        return body;
    }

    private ObjectNode chunk(SubmissionId by) {
        return head("chat.completion.chunk", by);
    }

    private ObjectNode head(String object, SubmissionId by) {
        return Json.MAPPER
                .createObjectNode()
                .put("id", id)
                .put("object", object)
                .put("created", created)
                .put("model", by.toString());
    }

    private void event(byte[] data) {
        try {
            OutputStream out = http.res().getOutputStream();
            out.write(DATA);
            out.write(data);
            out.write(END);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void flush() {
        try {
            http.res().flushBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
