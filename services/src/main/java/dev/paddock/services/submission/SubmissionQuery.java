package dev.paddock.services.submission;

import dev.paddock.model.submission.Status;
import org.jspecify.annotations.Nullable;

/**
 * Which submissions a table or a list shows, and in what order.
 *
 * @param text words that must each occur in the id, the source, the name or the developer
 * @param status null for every status
 */
public record SubmissionQuery(
        String text, @Nullable Status status, Sort sort, boolean descending, int offset, int limit) {
    public static final SubmissionQuery ALL = new SubmissionQuery("", null, Sort.CREATED, true, 0, Integer.MAX_VALUE);

    public enum Sort {
        STATUS,
        ID,
        DEVELOPER,
        SIZE,
        P50,
        ELO,
        CREATED
    }

    public SubmissionQuery matching(String text, @Nullable Status status) {
        return new SubmissionQuery(text, status, sort, descending, 0, limit);
    }

    public SubmissionQuery sortedBy(Sort sort, boolean descending) {
        return new SubmissionQuery(text, status, sort, descending, 0, limit);
    }

    public SubmissionQuery page(int offset, int limit) {
        return new SubmissionQuery(text, status, sort, descending, offset, limit);
    }
}
