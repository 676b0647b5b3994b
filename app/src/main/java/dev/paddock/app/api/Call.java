package dev.paddock.app.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.paddock.model.access.Token;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.NotFoundException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One request that has been let in, and the reading of its parts. */
final class Call {
    static final int MAX_BODY_BYTES = 1_000_000;
    private static final int MAX_DEPTH = 16;
    private static final Pattern KEY = Pattern.compile("[!-~]{1,200}");
    private static final ObjectReader STRICT = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .readerFor(Object.class);

    final Context http;
    private final @Nullable Token token;

    Call(Context http, @Nullable Token token) {
        this.http = http;
        this.token = token;
    }

    Token token() {
        return requireNonNull(token);
    }

    /** @param model an endpoint's name or a submission's id */
    boolean mayCall(String model) {
        return token == null || token.mayCall(model);
    }

    SubmissionId id() {
        try {
            return SubmissionId.parse(http.pathParam("id"));
        } catch (BadInputException e) {
            throw new NotFoundException("That is no submission id. See GET /models.");
        }
    }

    /** Reads the query string, and refuses it if anything in it is wrong or unknown. */
    <T> T query(Function<Fields, T> reading) {
        var values = new HashMap<String, String>();
        http.queryParamMap().forEach((name, given) -> values.put(name, String.join(",", given)));
        return read(values, "The query", reading);
    }

    /** The same for the body. */
    <T> T body(Function<Fields, T> reading) {
        return read(document(), "The body", reading);
    }

    /** An empty body is an empty document. */
    Map<?, ?> document() {
        try {
            // A chunked body has no length to go by.
            byte[] bytes = http.req().getContentLengthLong() > MAX_BODY_BYTES
                    ? null
                    : http.req().getInputStream().readNBytes(MAX_BODY_BYTES + 1);
            if (bytes == null || bytes.length > MAX_BODY_BYTES) {
                throw new Refusal(
                        HttpStatus.CONTENT_TOO_LARGE,
                        "The body is larger than the limit of " + Units.bytes(MAX_BODY_BYTES) + ".");
            }
            if (bytes.length == 0) {
                return Map.of();
            }
            if (STRICT.readValue(bytes) instanceof Map<?, ?> document) {
                return document;
            }
            throw new BadInputException("The body must be a JSON object.");
        } catch (StreamConstraintsException e) {
            throw new BadInputException(
                    "The body nests deeper than " + MAX_DEPTH + " levels, or has an endless name or number.");
        } catch (JsonProcessingException e) {
            throw new BadInputException("The body is " + Json.mistake(e) + ".");
        } catch (IOException e) {
            throw new BadInputException("The body could not be read in full. Send it again, as UTF-8.");
        }
    }

    /** {@code message}, {@code chat_history}, or the one after the other. */
    Conversation conversation() {
        return body(fields -> {
            Conversation opening = Conversation.opening(
                    fields.text("bot_name", ""),
                    fields.text("memory", Conversation.plain().memory()));
            String user = requireNonNullElse(fields.name("user_name"), opening.userName());
            var turns = new ArrayList<>(turns(fields));
            String message = fields.text("message", "");
            if (!message.isBlank()) {
                turns.add(new Conversation.Turn(user, message));
            }
            if (turns.isEmpty()
                    || turns.getLast().sender().equals(opening.botName())
                    || turns.getLast().message().isBlank()) {
                fields.reject(
                        "message",
                        "is required, unless chat_history ends with a turn of the user's, whose name is not bot_name");
            }
            return new Conversation(opening.botName(), user, opening.memory(), fields.text("prompt", ""), turns);
        });
    }

    static @Nullable String key(String name, @Nullable String value) {
        if (value != null && !KEY.matcher(value).matches()) {
            throw new BadInputException(name + " must be from 1 to 200 ASCII characters, with no space.");
        }
        return value;
    }

    private static List<Conversation.Turn> turns(Fields fields) {
        var turns = new ArrayList<Conversation.Turn>();
        Object history = requireNonNullElse(fields.raw("chat_history"), List.of());
        for (Object item : history instanceof List<?> items ? items : List.of("no list")) {
            if (item instanceof Map<?, ?> turn
                    && turn.get("sender") instanceof String sender
                    && turn.get("message") instanceof String message) {
                turns.add(new Conversation.Turn(sender, message));
            } else {
                fields.reject("chat_history", "must be a list of objects with a sender and a message");
                break;
            }
        }
        return turns;
    }

    private static <T> T read(Map<?, ?> values, String what, Function<Fields, T> reading) {
        var fields = new Fields(values);
        T result = reading.apply(fields);
        fields.finish(what);
        return result;
    }
}
