package dev.paddock.services.conversation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.services.io.records.Row;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one record of a conversation file, in whichever of the common layouts it has. */
final class ConversationRecord {
    static final String EXPECTED =
            "one of messages, conversations, chat_history, turns, conversation, instruction, prompt or body";

    /** Keys that hold a whole exchange, in order of preference. */
    private static final List<String> EXCHANGES = List.of(
            "chat_history", "messages", "conversations", "turns", "conversation", "best_generated_conversation");

    /** Keys that hold what the user asks. Beside a question or a message, the later ones set the scene. */
    private static final List<String> ASKED = List.of("question", "message", "instruction", "prompt", "text");

    /** A batch file's request. */
    private static final List<String> REQUESTS = List.of("body", "params");

    private final Row row;
    private final ConversationBuilder conversation;

    private ConversationRecord(Row row) {
        this.row = row;
        Conversation opening = Conversation.opening(row.text("bot_name"), firstText("memory", "user_2_personas"));
        String user = row.text("user_name");
        conversation = new ConversationBuilder(
                user.isEmpty() || user.equals(opening.botName())
                        ? opening
                        : new Conversation(opening.botName(), user, opening.memory(), "", List.of()));
    }

    static boolean isHeader(Set<String> keys) {
        return Stream.of(EXCHANGES, ASKED).flatMap(List::stream).anyMatch(keys::contains)
                || (keys.contains("custom_id") && REQUESTS.stream().anyMatch(keys::contains));
    }

    /** All of it, with any answer at its end. */
    static Conversation read(Row row) {
        Optional<String> request = REQUESTS.stream()
                .filter(key -> row.keys().contains("custom_id") && row.keys().contains(key))
                .findFirst();
        if (request.isEmpty()) {
            return new ConversationRecord(row).read();
        }
        Row body = row.nested(request.get(), row.structure(request.get()));
        if (!isHeader(body.keys()) && !body.keys().contains("input")) {
            throw new BadInputException("the request's " + request.get() + " has no messages, prompt or input.");
        }
        return new ConversationRecord(body).read();
    }

    private Conversation read() {
        Stream.of("system", "system_prompt", "instructions")
                .filter(row::has)
                .forEach(key -> conversation.add(Speaker.SYSTEM, MessageList.text(row, row.json(key))));
        Optional<String> exchange = EXCHANGES.stream()
                .filter(row::has)
                .findFirst()
                .or(() -> EXCHANGES.stream()
                        .filter(row.keys()::contains)
                        .findFirst()
                        .filter(_ -> ASKED.stream().noneMatch(row::has)));
        return conversation.build(exchange.isPresent() ? exchange(exchange.get()) : question());
    }

    /** @return the scene */
    private String exchange(String key) {
        JsonNode value = row.structure(key);
        if (!row.has(key)) {
            return "";
        }
        if (value.isTextual() && key.endsWith("conversation")) {
            return Transcript.read(value.asText().strip(), conversation);
        }
        if (key.equals("turns") && value.isArray() && !MessageList.hasSpeakers(value)) {
            value.valueStream().limit(1).forEach(first -> conversation.add(Speaker.USER, MessageList.text(row, first)));
            value.valueStream()
                    .skip(1)
                    .forEach(_ -> row.leaveOut("turn", "after an answer that the file does not have"));
            return "";
        }
        MessageList.read(row, key, value.has("messages") ? value.get("messages") : value, conversation);
        if (!key.equals("chat_history")) {
            return "";
        }
        // The API's chat request keeps the newest message apart.
        Stream.of("message", "question").filter(row::has).limit(1).forEach(this::ask);
        return row.text("prompt");
    }

    /** @return the scene */
    private String question() {
        if (row.has("history")) {
            history(row.structure("history"));
        }
        List<String> given = ASKED.stream().filter(row::has).toList();
        String key = given.isEmpty() ? "input" : given.getFirst();
        if (key.equals("instruction")) {
            conversation.add(Speaker.USER, (row.text(key) + "\n\n" + firstText("input", "context")).strip());
        } else if (key.equals("text") && Transcript.holdsAnswer(row.text(key), conversation.opening())) {
            return Transcript.read(row.text(key), conversation);
        } else {
            ask(key);
        }
        return key.equals("question") || key.equals("message") ? firstText("instruction", "prompt", "context") : "";
    }

    private void ask(String key) {
        JsonNode value = row.json(key);
        if (value.isTextual() && value.asText().matches("(?s)\\s*\\[\\s*\\{\\s*[\"'](role|content|from)[\"'].*")) {
            value = row.structure(key);
        }
        if (MessageList.hasSpeakers(value)) {
            MessageList.read(row, key, value, conversation);
        } else if (value.isArray() && value.size() == 1) {
            conversation.add(Speaker.USER, MessageList.text(row, value.get(0)));
        } else if (value.isArray()) {
            throw new BadInputException(
                    key + " is a list, but not of messages with a role each. Give one prompt to a record.");
        } else {
            conversation.add(Speaker.USER, row.text(key));
        }
    }

    /** Alpaca's earlier rounds: pairs of a question and its answer. */
    private void history(JsonNode rounds) {
        if (!rounds.path(0).isArray()) {
            MessageList.read(row, "history", rounds, conversation);
            return;
        }
        for (JsonNode round : rounds) {
            if (round.size() != 2) {
                throw new BadInputException("history must be a list of pairs, each a question and its answer.");
            }
            conversation.add(Speaker.USER, MessageList.text(row, round.path(0)));
            conversation.add(Speaker.BOT, MessageList.text(row, round.path(1)));
        }
    }

    private String firstText(String... keys) {
        return Stream.of(keys).filter(row::has).findFirst().map(row::text).orElse("");
    }
}
