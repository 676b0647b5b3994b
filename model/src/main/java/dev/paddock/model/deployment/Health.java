package dev.paddock.model.deployment;

import dev.paddock.model.problem.Problem;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the checks of a deployment's server have found.
 *
 * @param answeredAt when it last gave Paddock a real completion
 * @param failedChecks how many checks in a row have failed
 * @param problem why it counts as not answering; null while it does not
 */
public record Health(
        @Nullable Instant answeredAt,
        int failedChecks,
        @Nullable Problem problem) {
    public static final Health UNKNOWN = new Health(null, 0, null);
}
