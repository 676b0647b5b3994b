package dev.paddock.services.rating;

import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.conversation.StoredConversation;
import dev.paddock.services.db.JsonColumn;

/** The JSON in which the store keeps a {@link ReplyPair}. Its keys are released, and never change. */
record StoredReplyPair(
        String id,
        StoredConversation conversation,
        StoredSubmissionId left,
        String leftReply,
        StoredSubmissionId right,
        String rightReply) {
    static final JsonColumn<ReplyPair> COLUMN =
            new JsonColumn<>("replies", StoredReplyPair.class, StoredReplyPair::of, StoredReplyPair::value);

    static StoredReplyPair of(ReplyPair value) {
        return new StoredReplyPair(
                value.id(),
                StoredConversation.of(value.conversation()),
                StoredSubmissionId.of(value.left()),
                value.leftReply(),
                StoredSubmissionId.of(value.right()),
                value.rightReply());
    }

    ReplyPair value() {
        return new ReplyPair(id, conversation.value(), left.value(), leftReply, right.value(), rightReply);
    }

    record StoredSubmissionId(String stem, int version) {
        static StoredSubmissionId of(SubmissionId value) {
            return new StoredSubmissionId(value.stem(), value.version());
        }

        SubmissionId value() {
            return new SubmissionId(stem, version);
        }
    }
}
