package dev.paddock.model.rating;

import dev.paddock.model.subject.SubmissionId;
import org.jspecify.annotations.Nullable;

/**
 * One person's choice, as the API receives it.
 *
 * @param pair null for a pair that Paddock handed out, and knows by its id
 */
public record Vote(String id, @Nullable ReplyPair pair, Winner winner, String voter) {
    /** @param counted false if an earlier vote with the same id stands */
    public record Receipt(SubmissionId left, SubmissionId right, Winner winner, boolean counted) {}
}
