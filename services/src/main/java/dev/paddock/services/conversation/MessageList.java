package dev.paddock.services.conversation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.records.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A list of messages, as OpenAI, ShareGPT and the platform write them. */
final class MessageList {
    private static final List<String> ROLE_KEYS = List.of("role", "from");
    private static final List<String> NAME_KEYS = List.of("sender", "speaker");
    private static final List<String> TEXT_KEYS = List.of("content", "value", "message", "text", "parts");

    private MessageList() {}

    static boolean hasSpeakers(JsonNode list) {
        return list.isArray()
                && (first(list.path(0), ROLE_KEYS).isTextual()
                        || first(list.path(0), NAME_KEYS).isTextual());
    }

    static void read(Row row, String key, JsonNode list, ConversationBuilder conversation) {
        if (!list.isArray()) {
            throw new BadInputException(key + " must be a list of messages.");
        }
        for (JsonNode message : list) {
            JsonNode role = first(message, ROLE_KEYS);
            String label =
                    role.isTextual() ? role.asText() : first(message, NAME_KEYS).textValue();
            if (label == null) {
                throw new BadInputException(
                        "every message in " + key + " needs a role, from or sender that says who speaks.");
            }
            Optional<Speaker> speaker = (role.isTextual() ? Speaker.ofRole(label) : Optional.<Speaker>empty())
                    .or(() -> Speaker.of(label, conversation.opening()));
            if (speaker.isEmpty() && row.text("bot_name").isEmpty()) {
                throw new BadInputException(
                        role.isTextual()
                                ? "the role " + Fields.quote(label)
                                        + " is not system, user, assistant or tool. If it is the bot's name, add bot_name."
                                : "bot_name is missing, so the bot's turns cannot be told from the user's. Add it.");
            }
            add(row, message, speaker.orElse(null), label, conversation);
        }
    }

    /** The text of a message, which may come in parts. */
    static String text(Row row, JsonNode message) {
        JsonNode content = message.isObject() ? first(message, TEXT_KEYS) : message;
        if (content.isValueNode() && !content.isNull()) {
            return content.asText();
        }
        if (content.isMissingNode() && TEXT_KEYS.stream().noneMatch(message::has) && !callsTool(message)) {
            throw new BadInputException("every message needs its text as content, value or message.");
        }
        var texts = new ArrayList<String>();
        for (JsonNode part : content.isObject() ? List.of(content) : content) {
            String type = part.path("type").asText("text");
            JsonNode text = part.isObject() ? first(part, TEXT_KEYS) : part;
            if (type.endsWith("text") && text.isTextual()) {
                texts.add(text.asText());
            } else {
                row.leaveOut("message part", "other than text");
            }
        }
        return String.join("\n", texts);
    }

    /** @param speaker null for a user with a name of their own */
    private static void add(
            Row row, JsonNode message, @Nullable Speaker speaker, String label, ConversationBuilder conversation) {
        if (speaker == Speaker.TOOL || callsTool(message)) {
            row.leaveOut("message", "to or from a tool");
        }
        String text = speaker == Speaker.TOOL ? "" : text(row, message);
        if (text.isBlank()) {
            if (speaker != Speaker.TOOL && !callsTool(message)) {
                row.leaveOut("message", "with no text");
            }
        } else if (speaker == null
                || (speaker == Speaker.USER && !first(message, ROLE_KEYS).isTextual())) {
            conversation.add(label, text);
        } else {
            conversation.add(speaker, text);
        }
    }

    private static boolean callsTool(JsonNode message) {
        return !message.path("tool_calls").isEmpty() || message.hasNonNull("function_call");
    }

    /** Keys in any letter case, like a record's own. */
    private static JsonNode first(JsonNode message, List<String> keys) {
        for (String key : keys) {
            for (Map.Entry<String, JsonNode> member : message.properties()) {
                if (member.getKey().equalsIgnoreCase(key) && !member.getValue().isNull()) {
                    return member.getValue();
                }
            }
        }
        return MissingNode.getInstance();
    }
}
