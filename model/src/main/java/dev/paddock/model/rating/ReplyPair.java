package dev.paddock.model.rating;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;

/**
 * Two models' replies to one conversation, not yet decided.
 *
 * @param id random, so that a vote that is sent twice counts once
 */
public record ReplyPair(
        String id,
        Conversation conversation,
        SubmissionId left,
        String leftReply,
        SubmissionId right,
        String rightReply) {}
