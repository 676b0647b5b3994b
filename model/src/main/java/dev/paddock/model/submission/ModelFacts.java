package dev.paddock.model.submission;

import dev.paddock.model.prompt.ChatTemplate;
import org.jspecify.annotations.Nullable;

/**
 * What the checks learned about a submission's model.
 *
 * @param revision the pinned commit, or a folder's digest; null, like the runtime, for an imported page
 * @param chatTemplate null unless it is the submission's formatter
 */
public record ModelFacts(
        String architecture,
        long parameters,
        @Nullable String revision,
        @Nullable String runtime,
        @Nullable ChatTemplate chatTemplate) {
    public ModelFacts(String architecture, long parameters, @Nullable String revision, @Nullable String runtime) {
        this(architecture, parameters, revision, runtime, null);
    }

    public ModelFacts with(@Nullable ChatTemplate template) {
        return new ModelFacts(architecture, parameters, revision, runtime, template);
    }
}
