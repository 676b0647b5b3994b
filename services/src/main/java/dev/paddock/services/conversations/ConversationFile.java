package dev.paddock.services.conversations;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.text.Units;
import dev.paddock.services.files.Json;
import dev.paddock.services.files.TextFiles;
import dev.paddock.services.records.RecordFile;
import dev.paddock.services.records.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a user's conversations or prompts. Each ends with a message of the user's, for a model to answer. */
public final class ConversationFile {
    private static final int MAX_CONVERSATIONS = 50_000;
    private static final int MAX_CHARS = 50_000_000;

    /** In order of preference. */
    private static final List<String> KEYS = List.of(
            "chat_history",
            "messages",
            "turns",
            "conversation",
            "best_generated_conversation",
            "prompt",
            "question",
            "message",
            "text");

    private static final Pattern SPEAKER = Pattern.compile("([^:\\n]{1,40}):\\s+(.*)");

    private final List<Conversation> conversations = new ArrayList<>();
    private long chars;
    private int skipped;

    private ConversationFile() {}

    /** @param skipped how many records had no message of the user's */
    public record Content(List<Conversation> conversations, int skipped) {}

    /** @throws BadInputException with the line, for whatever cannot be read */
    public static Content read(Path file) {
        var reading = new ConversationFile();
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".txt")) {
            TextFiles.read(file, MAX_CHARS)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .forEach(line -> reading.add(asked(Conversation.plain(), line.strip())));
        } else {
            new RecordFile(
                            file,
                            keys -> KEYS.stream().anyMatch(keys::contains),
                            "one of chat_history, messages, turns, conversation or prompt")
                    .read(row -> reading.add(conversation(row)), _ -> {});
        }
        if (reading.conversations.isEmpty()) {
            throw new BadInputException(file + " holds no message of a user's for a model to answer.");
        }
        return new Content(reading.conversations, reading.skipped);
    }

    private void add(Conversation whole) {
        List<Conversation.Turn> turns = whole.chatHistory();
        int end = turns.size();
        while (end > 0
                && (turns.get(end - 1).sender().equals(whole.botName())
                        || turns.get(end - 1).message().isBlank())) {
            end--;
        }
        if (end == 0) {
            skipped++;
            return;
        }
        var conversation = new Conversation(
                whole.botName(), whole.userName(), whole.memory(), whole.prompt(), turns.subList(0, end));
        chars += conversation.transcript().length();
        if (conversations.size() == MAX_CONVERSATIONS || chars > MAX_CHARS) {
            throw new BadInputException("The limit is " + Units.count(MAX_CONVERSATIONS, "conversation") + " with "
                    + Units.count(MAX_CHARS, "character") + " in all. Bring a sample.");
        }
        conversations.add(conversation);
    }

    private static Conversation conversation(Row row) {
        String key = KEYS.stream().filter(row.keys()::contains).findFirst().orElseThrow();
        Conversation opening = Conversation.opening(
                row.text("bot_name"), row.text("memory").isEmpty() ? row.text("user_2_personas") : row.text("memory"));
        return switch (key) {
            case "chat_history" -> platform(row, opening);
            // The later turns follow on an answer that the file does not have.
            case "turns" -> asked(opening, text(list(row, key).path(0), key));
            case "messages" -> messages(list(row, key), opening);
            case "conversation", "best_generated_conversation" ->
                row.json(key).isTextual() && !row.text(key).startsWith("[{")
                        ? transcript(row.text(key), opening)
                        : messages(list(row, key), opening);
            default -> asked(opening, row.text(key));
        };
    }

    private static Conversation platform(Row row, Conversation opening) {
        List<Conversation.Turn> turns = list(row, "chat_history")
                .valueStream()
                .map(turn -> new Conversation.Turn(
                        text(turn.path("sender"), "sender"), text(turn.path("message"), "message")))
                .toList();
        if (row.text("bot_name").isEmpty()) {
            throw new BadInputException(
                    "bot_name is missing, so the bot's turns cannot be told from the user's. Add it.");
        }
        return new Conversation(
                opening.botName(),
                row.text("user_name").isEmpty() ? opening.userName() : row.text("user_name"),
                opening.memory(),
                row.text("prompt"),
                turns);
    }

    private static Conversation messages(JsonNode messages, Conversation opening) {
        var memory = new StringBuilder(opening.memory());
        var turns = new ArrayList<Conversation.Turn>();
        for (JsonNode message : messages) {
            String content = text(message.path("content"), "content");
            switch (Fields.normalKey(text(message.path("role"), "role"))) {
                case "system", "developer" -> memory.append('\n').append(content);
                case "user" -> turns.add(new Conversation.Turn(opening.userName(), content));
                case "assistant" -> turns.add(new Conversation.Turn(opening.botName(), content));
                default ->
                    throw new BadInputException("the role "
                            + Fields.quote(message.path("role").asText()) + " is not system, user or assistant.");
            }
        }
        return new Conversation(
                opening.botName(), opening.userName(), memory.toString().strip(), "", turns);
    }

    /** "Name: message" lines, in which the first speaker is the user and the second the bot. Any other line continues a message. */
    private static Conversation transcript(String text, Conversation opening) {
        var speakers = new ArrayList<String>();
        var turns = new ArrayList<Conversation.Turn>();
        for (String line :
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList()) {
            Matcher spoken = SPEAKER.matcher(line);
            if (spoken.matches() && speakers.size() < 2 && !speakers.contains(spoken.group(1))) {
                speakers.add(spoken.group(1));
            }
            if (spoken.matches() && speakers.contains(spoken.group(1))) {
                turns.add(new Conversation.Turn(
                        speakers.indexOf(spoken.group(1)) == 0 ? opening.userName() : opening.botName(),
                        spoken.group(2)));
            } else if (!turns.isEmpty()) {
                Conversation.Turn last = turns.removeLast();
                turns.add(new Conversation.Turn(last.sender(), last.message() + " " + line));
            }
        }
        return speakers.size() < 2
                ? asked(opening, text)
                : new Conversation(opening.botName(), opening.userName(), opening.memory(), "", turns);
    }

    private static Conversation asked(Conversation opening, String message) {
        return opening.with(opening.userName(), message);
    }

    /** In a table, a list is a cell that holds JSON. */
    private static JsonNode list(Row row, String key) {
        JsonNode value = row.json(key);
        try {
            JsonNode list = value.isTextual() ? Json.MAPPER.readTree(value.asText()) : value;
            if (list.isArray()) {
                return list;
            }
            throw new BadInputException(key + " must be a list.");
        } catch (JsonProcessingException e) {
            throw new BadInputException(key + " must be a list, and is " + Json.mistake(e) + ".");
        }
    }

    private static String text(JsonNode value, String name) {
        if (!value.isTextual()) {
            throw new BadInputException("every turn needs text as its " + name + ".");
        }
        return value.asText();
    }
}
