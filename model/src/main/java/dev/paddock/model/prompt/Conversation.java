package dev.paddock.model.prompt;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a prompt is built from. A turn whose sender is {@code botName} is the bot's; any other is a user's. */
public record Conversation(String botName, String userName, String memory, String prompt, List<Turn> chatHistory) {
    public record Turn(String sender, String message) {}

    /** One with every part, to show a format on. */
    public static final Conversation EXAMPLE = new Conversation(
                    "Mara", "User", "A lighthouse keeper.", "A stormy night.", List.of())
            .with("User", "Is the lamp lit?")
            .with("Mara", "Always.")
            .with("User", "Can you see any ships?");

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

    /**
     * About the last {@code chars} characters, for an evaluator, whose server would cut off the end instead. The memory
     * gets at most a quarter of them.
     */
    public Conversation ending(int chars) {
        String kept = memory.substring(0, whole(memory, Math.min(memory.length(), chars / 4)));
        int room = chars - kept.length();
        var turns = new ArrayList<Turn>();
        for (int i = chatHistory.size() - 1; i >= 0 && room > 0; i--) {
            Turn turn = chatHistory.get(i);
            turns.add(new Turn(turn.sender(), tail(turn.message(), room)));
            room -= turn.sender().length() + turn.message().length();
        }
        return new Conversation(botName, userName, kept, tail(prompt, Math.max(0, room)), turns.reversed());
    }

    /** For people and judges to read. */
    public String transcript() {
        return Stream.concat(
                        Stream.of(memory.isBlank() ? "" : "About " + botName + ": " + memory, prompt),
                        chatHistory.stream().map(turn -> turn.sender() + ": " + turn.message()))
                .filter(line -> !line.isBlank())
                .collect(joining("\n"));
    }

    private static String tail(String text, int chars) {
        return text.substring(whole(text, Math.max(0, text.length() - chars)));
    }

    /** A cut that does not split a character in two. */
    private static int whole(String text, int cut) {
        return cut < text.length() && Character.isLowSurrogate(text.charAt(cut)) ? cut + 1 : cut;
    }
}
