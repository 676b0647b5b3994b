package dev.paddock.services.conversation;

import dev.paddock.model.prompt.Conversation;
import java.util.ArrayList;
import java.util.List;

/** Gathers one record's messages. What the system says joins the memory. */
final class ConversationBuilder {
    private final Conversation opening;
    private final List<Conversation.Turn> turns = new ArrayList<>();
    private final StringBuilder memory;

    ConversationBuilder(Conversation opening) {
        this.opening = opening;
        this.memory = new StringBuilder(opening.memory());
    }

    Conversation opening() {
        return opening;
    }

    void add(Speaker speaker, String message) {
        if (speaker == Speaker.SYSTEM) {
            memory.append('\n').append(message);
        } else {
            add(speaker == Speaker.BOT ? opening.botName() : opening.userName(), message);
        }
    }

    void add(String sender, String message) {
        turns.add(new Conversation.Turn(sender, message));
    }

    Conversation build(String prompt) {
        return new Conversation(
                opening.botName(), opening.userName(), memory.toString().strip(), prompt, turns);
    }
}
