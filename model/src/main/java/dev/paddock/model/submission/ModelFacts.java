package dev.paddock.model.submission;

import org.jspecify.annotations.Nullable;

/**
 * What the checks learned about a submission's model.
 *
 * @param revision the pinned commit, or a folder's digest; null, like the runtime, for an imported page
 */
public record ModelFacts(
        String architecture,
        long parameters,
        @Nullable String revision,
        @Nullable String runtime) {}
