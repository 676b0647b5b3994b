package dev.paddock.model.prompt;

import dev.paddock.model.problem.BadInputException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Shortens a conversation by the rules of {@link Formatter#fit}, for a format that can only be rendered whole.
 *
 * @param tokens of a conversation's prompt
 */
record ConversationFitter(int limit, boolean byMessage, ToIntFunction<Conversation> tokens) {
    Conversation fit(Conversation whole) {
        int frame = tokens.applyAsInt(part(whole, "", "", List.of()));
        if (frame > limit) {
            throw new BadInputException(
                    "The chat template alone is longer than max_input_tokens (" + limit + "). Raise the limit.");
        }
        String memory = longest(
                whole.memory(),
                Cuts::head,
                kept -> tokens.applyAsInt(part(whole, kept, "", List.of())) <= frame + (limit - frame) / 2);
        List<Conversation.Turn> turns = whole.chatHistory();
        if (fits(part(whole, memory, "", turns))) {
            return part(
                    whole,
                    memory,
                    longest(whole.prompt(), Cuts::tail, kept -> fits(part(whole, memory, kept, turns))),
                    turns);
        }
        int count = Cuts.largest(
                turns.size() - 1,
                newest -> fits(part(whole, memory, "", turns.subList(turns.size() - newest, turns.size()))));
        List<Conversation.Turn> kept = turns.subList(turns.size() - count, turns.size());
        Conversation.Turn cut = turns.get(turns.size() - count - 1);
        Function<String, Conversation> withEnd = end -> part(
                whole,
                memory,
                "",
                Stream.concat(
                                Stream.of(new Conversation.Turn(cut.sender(), end))
                                        .filter(_ -> !end.isEmpty()),
                                kept.stream())
                        .toList());
        // With no message at all there would be nothing to reply to.
        return withEnd.apply(
                byMessage && count > 0 ? "" : longest(cut.message(), Cuts::tail, end -> fits(withEnd.apply(end))));
    }

    private boolean fits(Conversation conversation) {
        return tokens.applyAsInt(conversation) <= limit;
    }

    private static String longest(String text, BiFunction<String, Integer, String> cut, Predicate<String> fits) {
        return fits.test(text)
                ? text
                : cut.apply(
                        text,
                        Cuts.largest(
                                text.codePointCount(0, text.length()) - 1,
                                length -> fits.test(cut.apply(text, length))));
    }

    private static Conversation part(Conversation whole, String memory, String prompt, List<Conversation.Turn> turns) {
        return new Conversation(whole.botName(), whole.userName(), memory, prompt, turns);
    }
}
