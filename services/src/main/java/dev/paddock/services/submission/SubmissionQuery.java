package dev.paddock.services.submission;

import dev.paddock.model.submission.Status;
import org.jspecify.annotations.Nullable;

/**
 * Which submissions a table or a list shows, and in what order.
 *
 * @param text words that must each occur in the id, the source, the name or the developer, or that name a {@link Facet}
 * @param status null for every status
 * @param target null for every target
 */
public record SubmissionQuery(
        String text,
        @Nullable Status status,
        @Nullable String target,
        Sort sort,
        boolean descending,
        int offset,
        int limit) {
    public static final SubmissionQuery ALL =
            new SubmissionQuery("", null, null, Sort.CREATED, true, 0, Integer.MAX_VALUE);

    public enum Sort {
        STATUS,
        ID,
        TARGET,
        ENDPOINT,
        TAG,
        DEVELOPER,
        SIZE,
        QUANTIZATION,
        GPUS,
        P50,
        ELO,
        CREATED
    }

    public SubmissionQuery matching(String text, @Nullable Status status) {
        return new SubmissionQuery(text, status, target, sort, descending, 0, limit);
    }

    public SubmissionQuery on(@Nullable String target) {
        return new SubmissionQuery(text, status, target, sort, descending, 0, limit);
    }

    public SubmissionQuery sortedBy(Sort sort, boolean descending) {
        return new SubmissionQuery(text, status, target, sort, descending, 0, limit);
    }

    public SubmissionQuery page(int offset, int limit) {
        return new SubmissionQuery(text, status, target, sort, descending, offset, limit);
    }
}
