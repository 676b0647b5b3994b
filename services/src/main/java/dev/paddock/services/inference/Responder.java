package dev.paddock.services.inference;

import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import java.util.List;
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

    /**
     * Gets ready for a round.
     *
     * @return the plan as it will be sent
     * @throws BadInputException if it asks for what this server cannot do
     */
    LoadPlan prepare(LoadPlan plan);

    /** What {@link #prepare} found that the user did not say. */
    List<String> findings();

    /** Its metrics in Prometheus's text format; empty text if it gives none. */
    String metrics();
}
