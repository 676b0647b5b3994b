package dev.paddock.services.load;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.text.Units;
import dev.paddock.services.conversation.BuiltIn;
import dev.paddock.services.conversation.ConversationFile;
import dev.paddock.services.inference.Responder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** What a round's requests say: built-in conversations, the user's own, or generated text of a set length. */
final class Prompts {
    /** Common enough to be one token each in nearly every vocabulary. */
    private static final List<String> WORDS = List.of("""
            time year people way day man thing woman life child world school state family student group country problem
            hand part place case week company system program question work night point home water room mother area money
            story fact month lot right study book eye job word business issue side kind head house service friend father
            power hour game line end member law car city name team minute idea body back parent face level office door
            health person art war history party result change morning reason research girl moment air teacher force road
            """.strip().split("\\s+"));

    private final boolean verbatim;
    private final IntFunction<Conversation> conversations;

    private final List<String> notes;

    private Prompts(boolean verbatim, IntFunction<Conversation> conversations, List<String> notes) {
        this.notes = notes;
        this.verbatim = verbatim;
        this.conversations = conversations;
    }

    /** @throws BadInputException if the user's file cannot be read */
    static Prompts of(LoadPlan plan, Responder model) {
        if (plan.prompts() != null) {
            ConversationFile.Content file = ConversationFile.read(Path.of(plan.prompts()));
            List<Conversation> own = file.conversations();
            var notes = new ArrayList<>(List.of("Read " + Units.count(own.size(), "prompt") + ". " + file.first()));
            notes.addAll(file.notes());
            return new Prompts(plan.verbatim(), request -> own.get((request - 1) % own.size()), notes);
        }
        if (plan.promptTokens() == null) {

            return new Prompts(plan.verbatim(), BuiltIn::forStressRequest, List.of());
        }
        int words = wordsFor(plan.promptTokens(), plan, model);
        return new Prompts(plan.verbatim(), _ -> generated(words), List.of());
    }

    /** How the user's file was understood. */
    List<String> notes() {
        return notes;
    }

    /** @param request from 1 */
    Conversation conversation(int request) {
        return conversations.apply(request);
    }

    /** A different start each time, so that a server's prefix cache does not flatter the result. */
    String tag() {
        return verbatim ? "" : randomTag();
    }

    private static String randomTag() {
        return "(" + ThreadLocalRandom.current().nextInt(10_000_000, 100_000_000) + ") ";
    }

    /** By the server's own count. Where it cannot count, a word is taken for a token. */
    private static int wordsFor(int tokens, LoadPlan plan, Responder model) {
        IntUnaryOperator count = words -> model.promptTokens(plan.verbatim() ? "" : randomTag(), generated(words), plan)
                .filter(counted -> counted > 0)
                .orElse(words);
        int shortest = count.applyAsInt(1);
        double perWord = (double) (count.applyAsInt(tokens + 1) - shortest) / tokens;
        return perWord <= 0 ? tokens : (int) Math.max(1, 1 + Math.round((tokens - shortest) / perWord));
    }

    private static Conversation generated(int words) {
        Conversation opening = Conversation.opening("", "");
        return opening.with(
                opening.userName(),
                ThreadLocalRandom.current()
                        .ints(words, 0, WORDS.size())
                        .mapToObj(WORDS::get)
                        .collect(joining(" ")));
    }
}
