package dev.paddock.services.submission;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import java.util.Map;
import java.util.Set;

/** Messages that a user sends to a deployed model and waits for. */
public final class Chat {
    private static final int MAX_MESSAGE_LENGTH = 200_000;
    private final Models models;

    public Chat(Models models) {

        this.models = models;
    }

    /** One reply, through the submission's formatter and {@code best_of}. */
    public Reply chat(SubmissionId id, Conversation conversation) {
        return chat(id, conversation, Map.of());
    }

    /** @param changes the part of a spec to try for this reply, which may hold only {@code generation_params} */
    public Reply chat(SubmissionId id, Conversation conversation, Map<String, Object> changes) {
        requireMessage(conversation.chatHistory().getLast().message());
        Models.Open model = models.open(id, submission -> changes.isEmpty() ? submission : trial(submission, changes));
        return model.server().replyAnyway(conversation, model.timeout());
    }

    private static Submission trial(Submission submission, Map<String, Object> changes) {
        if (!Set.of("generation_params").containsAll(changes.keySet())) {
            throw new BadInputException("Chat can try only generation_params. Resubmit to change anything else.");
        }
        Spec spec = SpecReader.changed(submission.spec(), changes);
        Sharing.overCapacity(submission, spec).ifPresent(why -> {
            throw new BadInputException(why + " Try other values, or resubmit with these.");
        });
        return submission.with(spec);
    }

    public static void requireMessage(String message) {
        if (message.isBlank() || message.length() > MAX_MESSAGE_LENGTH) {
            throw new BadInputException("A message must have from 1 to " + MAX_MESSAGE_LENGTH + " characters.");
        }
    }
}
