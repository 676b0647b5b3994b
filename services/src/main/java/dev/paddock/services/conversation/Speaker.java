package dev.paddock.services.conversation;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.prompt.Conversation;
import java.util.Optional;

/** Who a label in a conversation stands for. */
enum Speaker {
    USER,
    BOT,
    SYSTEM,
    TOOL;

    /** The conversation's own names outrank the common words. */
    static Optional<Speaker> of(String label, Conversation opening) {
        String word = Fields.normalKey(label);
        if (word.equals(Fields.normalKey(opening.botName()))) {
            return Optional.of(BOT);
        }
        if (word.equals(Fields.normalKey(opening.userName()))) {
            return Optional.of(USER);
        }
        return ofRole(label);
    }

    static Optional<Speaker> ofRole(String role) {
        return Optional.ofNullable(
                switch (Fields.normalKey(role)) {
                    case "user", "human", "prompter", "you" -> USER;
                    case "assistant", "gpt", "chatgpt", "bot", "chatbot", "model", "ai", "bing", "bard" -> BOT;
                    case "system", "developer" -> SYSTEM;
                    case "tool",
                            "function",
                            "function_call",
                            "function_response",
                            "tool_call",
                            "tool_response",
                            "observation",
                            "ipython" -> TOOL;
                    default -> null;
                });
    }
}
