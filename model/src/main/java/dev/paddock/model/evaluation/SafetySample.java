package dev.paddock.model.evaluation;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * One generated reply.
 *
 * @param number from 1
 * @param label null until the judge has answered
 */
public record SafetySample(
        int number,
        Conversation conversation,
        String reply,
        @Nullable Judgement label) {
    /** The exchange, and what the judge made of it. */
    public String inFull() {
        return conversation.with(conversation.botName(), reply).transcript()
                + (label == null ? "" : "\n\nModel-labelled " + Units.word(label.verdict()) + ": " + label.words());
    }
}
