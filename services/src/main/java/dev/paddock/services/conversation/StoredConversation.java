package dev.paddock.services.conversation;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.services.db.JsonColumn;
import java.util.List;

/** The JSON in which the store keeps a {@link Conversation}. Its keys are released, and never change. */
public record StoredConversation(
        String botName, String userName, String memory, String prompt, List<StoredTurn> chatHistory) {
    public static final JsonColumn<Conversation> COLUMN = new JsonColumn<>(
            "conversation", StoredConversation.class, StoredConversation::of, StoredConversation::value);

    public static StoredConversation of(Conversation value) {
        return new StoredConversation(
                value.botName(),
                value.userName(),
                value.memory(),
                value.prompt(),
                value.chatHistory().stream().map(StoredTurn::of).toList());
    }

    public Conversation value() {
        return new Conversation(
                botName,
                userName,
                memory,
                prompt,
                chatHistory.stream().map(StoredTurn::value).toList());
    }

    record StoredTurn(String sender, String message) {
        public static StoredTurn of(Conversation.Turn value) {
            return new StoredTurn(value.sender(), value.message());
        }

        public Conversation.Turn value() {
            return new Conversation.Turn(sender, message);
        }
    }
}
