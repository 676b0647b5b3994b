package dev.paddock.model.prompt;

import java.util.function.ToIntFunction;

/** Turns a conversation into a prompt. */
public interface Formatter {
    /** The whole prompt, however long. */
    String render(Conversation conversation);

    /**
     * Memory takes at most half of the limit and loses its end; the prompt gives way first and loses its beginning; then the oldest
     * history goes.
     *
     * @throws BadInputException if even an empty conversation is over the limit
     */
    Prompt fit(Conversation conversation, int maxInputTokens, ToIntFunction<String> tokenizer);
}
