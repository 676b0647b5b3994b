package dev.paddock.services.inference;

import dev.paddock.model.prompt.Conversation;
import java.time.Duration;

/** Something that a stress round can be aimed at. */
public interface Responder {
    /** @throws RequestFailedException unless a reply with some text arrives in time */
    TokenUsage respond(Conversation conversation, Duration timeout);
}
