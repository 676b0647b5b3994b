package dev.paddock.services.inference;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.services.io.Json;
import java.io.IOException;
import okio.BufferedSource;

/** Reads a load test's reply that was not streamed. Thousands may be in flight, so a large one's text is passed over. */
final class WholeReply {
    private static final int HELD_BYTES = 32_000;
    private static final JsonFactory SKIMMING = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(ServerConnection.MAX_REPLY_BYTES)
                    .maxStringLength(HELD_BYTES)
                    .build())
            .build();

    private static final ObjectReader VALUE =
            Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private WholeReply() {}

    static Answer read(BufferedSource body, ReplyErrors errors) throws IOException {
        if (body.request(HELD_BYTES)) {
            return skim(body, errors);
        }
        // Making sense of the reply is no part of the server's time.
        long end = System.nanoTime();
        JsonNode reply = errors.json(body.readByteArray());
        boolean said = false;
        for (JsonNode choice : reply.path("choices")) {
            said |= !ReplyText.of(choice).isBlank();
        }
        return answer(reply, said, end);
    }

    private static Answer skim(BufferedSource body, ReplyErrors errors) throws IOException {
        var outline = new Outline();
        String start = errors.explanation(body.peek().readByteArray(HELD_BYTES));
        try (JsonParser parser = SKIMMING.createParser(body.inputStream())) {
            parser.nextToken();
            JsonNode reply = outline.read(parser);
            return answer(errors.checked(reply, () -> start), outline.said, System.nanoTime());
        } catch (StreamConstraintsException e) {
            throw ReplyErrors.tooLarge();
        } catch (JsonProcessingException e) {
            throw RequestFailedException.badReply("The reply is not a JSON object: " + start);
        }
    }

    private static Answer answer(JsonNode reply, boolean said, long endNanos) {
        if (reply.path("choices").isEmpty()) {
            throw RequestFailedException.badReply("The reply has no choices.");
        }
        reply.path("choices").forEach(Completion::requireNotAborted);
        if (!said) {
            throw RequestFailedException.badReply("The reply is empty: the model ended at once.");
        }
        return new Answer(TokenUsage.of(reply), endNanos, null, null, null);
    }

    /** Keeps only what says how a reply ended. */
    private static final class Outline {
        private boolean said;

        JsonNode read(JsonParser parser) throws IOException {
            if (parser.isExpectedStartArrayToken()) {
                ArrayNode items = Json.MAPPER.createArrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser));
                }
                return items;
            }
            if (!parser.isExpectedStartObjectToken()) {
                return NullNode.getInstance();
            }
            ObjectNode kept = Json.MAPPER.createObjectNode();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                said |= parser.nextToken() != JsonToken.VALUE_NULL && ReplyText.FIELDS.contains(name);
                switch (name) {
                    case "usage", "error", "object", "finish_reason" -> kept.set(name, VALUE.readTree(parser));
                    case "choices", "message" -> kept.set(name, read(parser));
                    default -> parser.skipChildren();
                }
            }
            return kept;
        }
    }
}
