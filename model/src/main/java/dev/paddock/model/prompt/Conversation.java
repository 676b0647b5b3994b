package dev.paddock.model.prompt;

import java.util.ArrayList;
import java.util.List;

/** What a prompt is built from. A turn whose sender is {@code botName} is the bot's; any other is a user's. */
public record Conversation(String botName, String userName, String memory, String prompt, List<Turn> chatHistory) {
    public record Turn(String sender, String message) {}

    public Conversation {
        chatHistory = List.copyOf(chatHistory);
    }

    /** The opening that chat uses until the user sets another. */
    public static Conversation plain() {
        return new Conversation("Assistant", "User", "A helpful assistant who answers briefly.", "", List.of());
    }

    /** An opening of the user's own. */
    public static Conversation opening(String botName, String memory) {
        String bot = botName.isBlank() ? plain().botName : botName.strip();
        // Turns are told apart by name, so the two must differ.
        return new Conversation(bot, bot.equals(plain().userName) ? "You" : plain().userName, memory, "", List.of());
    }

    public Conversation with(String sender, String message) {
        var history = new ArrayList<>(chatHistory);
        history.add(new Turn(sender, message));
        return new Conversation(botName, userName, memory, prompt, history);
    }
}
