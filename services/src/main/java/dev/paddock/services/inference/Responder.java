package dev.paddock.services.inference;

import dev.paddock.model.latency.LoadPlan;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import java.util.Optional;

/** Something that a stress round can be aimed at. */
public interface Responder {
    /**
     * @param tag goes at the very start of the prompt; may be empty
     * @throws RequestFailedException unless a reply with some text arrives in time
     */
    Answer respond(String tag, Conversation conversation, LoadPlan plan);

    /** The length of the prompt that would be sent, uncut; empty if the server cannot count it. */
    Optional<Integer> promptTokens(String tag, Conversation conversation, LoadPlan plan);

    /** @throws BadInputException if the plan asks for what this server cannot do */
    void requireAble(LoadPlan plan);

    /** Its metrics in Prometheus's text format; empty text if it gives none. */
    String metrics();
}
