package dev.paddock.services.submission;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.subject.SubmissionId;

/** Messages that a user sends to a deployed model and waits for. */
public final class Chat {
    private static final int MAX_MESSAGE_LENGTH = 200_000;
    private final Models models;

    public Chat(Models models) {

        this.models = models;
    }

    /** One reply, through the submission's formatter and {@code best_of}. */
    public Reply chat(SubmissionId id, Conversation conversation) {
        requireMessage(conversation.chatHistory().getLast().message());
        Models.Open model = models.open(id);
        return model.server().replyAnyway(conversation, model.timeout());
    }

    public static void requireMessage(String message) {
        if (message.isBlank() || message.length() > MAX_MESSAGE_LENGTH) {
            throw new BadInputException("A message must have from 1 to " + MAX_MESSAGE_LENGTH + " characters.");
        }
    }
}
