package dev.paddock.model.rating;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Sentences;
import java.util.List;

/**
 * The models that battles are limited to.
 *
 * @param ids empty for all
 */
public record Contestants(String title, List<SubmissionId> ids) {
    public static final Contestants ALL = new Contestants("All models", List.of());

    public static Contestants of(List<SubmissionId> ids) {
        return new Contestants(ids.size() == 2 ? Sentences.list(ids) : ids.size() + " chosen models", ids);
    }
}
