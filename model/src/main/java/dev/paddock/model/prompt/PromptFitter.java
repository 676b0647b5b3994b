package dev.paddock.model.prompt;

import static dev.paddock.model.prompt.Cuts.head;
import static dev.paddock.model.prompt.Cuts.largest;
import static dev.paddock.model.prompt.Cuts.tail;

import dev.paddock.model.problem.BadInputException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * Fits a conversation into a token limit. The response template always stays; memory takes at most half and loses its
 * end; the prompt gives way first and loses its beginning; then the oldest history goes.
 *
 * <p>Only content is cut, never a template's own markers. Tokens are counted on the assembled text, because they
 * merge across the joins.
 */
public final class PromptFitter {
    private final PromptFormat format;
    private final int limit;
    private final ToIntFunction<String> tokenizer;
    private final Conversation conversation;
    private final String response;

    private PromptFitter(PromptFormat format, Conversation conversation, int limit, ToIntFunction<String> tokenizer) {
        this.format = format;
        this.conversation = conversation;
        this.limit = limit;
        this.tokenizer = tokenizer;
        this.response = format.fill(Template.RESPONSE, conversation, "");
    }

    /** @throws BadInputException if the response template alone is over the limit */
    public static Prompt fit(
            PromptFormat format, Conversation conversation, int maxInputTokens, ToIntFunction<String> tokenizer) {
        String whole = format.render(conversation);
        int tokens = tokenizer.applyAsInt(whole);
        if (tokens <= maxInputTokens / 2) {
            return new Prompt(whole, tokens, false);
        }
        String text = new PromptFitter(format, conversation, maxInputTokens, tokenizer).fit();
        return text.equals(whole)
                ? new Prompt(whole, tokens, false)
                : new Prompt(text, tokenizer.applyAsInt(text), true);
    }

    private String fit() {
        if (!fits("")) {
            throw new BadInputException("The response template alone is longer than max_input_tokens (" + limit
                    + "). Shorten the template or raise the limit.");
        }
        String memory = longest(
                conversation.memory(),
                (text, kept) -> format.fill(Template.MEMORY, conversation, head(text, kept)),
                part -> tokenizer.applyAsInt(part) <= limit / 2 && fits(part));
        List<String> turns = conversation.chatHistory().stream()
                .map(turn -> format.fill(conversation, turn, turn.message()))
                .toList();
        String history = String.join("", turns);
        if (!fits(memory + history)) {
            return memory + newestHistory(memory, turns) + response;
        }
        String prompt = longest(
                conversation.prompt(),
                (text, kept) -> format.fill(Template.PROMPT, conversation, tail(text, kept)),
                part -> fits(memory + part + history));
        return memory + prompt + history + response;
    }

    private String newestHistory(String memory, List<String> turns) {
        IntFunction<String> newest = count -> String.join("", turns.subList(turns.size() - count, turns.size()));
        int wholeTurns = largest(turns.size() - 1, count -> fits(memory + newest.apply(count)));
        String kept = newest.apply(wholeTurns);
        if (format.truncateByMessage()) {
            return kept;
        }
        var cut = conversation.chatHistory().get(turns.size() - wholeTurns - 1);
        return longest(
                        cut.message(),
                        (text, length) -> format.fill(conversation, cut, tail(text, length)),
                        part -> fits(memory + part + kept))
                + kept;
    }

    private boolean fits(String body) {
        return tokenizer.applyAsInt(body + response) <= limit;
    }

    /** The filled template that keeps the most of {@code content}, or nothing if none of it can stay. */
    private static String longest(String content, BiFunction<String, Integer, String> fill, Predicate<String> fits) {
        int length = content.codePointCount(0, content.length());
        String whole = fill.apply(content, length);
        if (fits.test(whole)) {
            return whole;
        }
        int kept = largest(length - 1, count -> fits.test(fill.apply(content, count)));
        return kept == 0 ? "" : fill.apply(content, kept);
    }
}
