package dev.paddock.model.deployment;

import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import org.jspecify.annotations.Nullable;

/**
 * Replicas of one model server on a target. It is what holds GPUs and weights, and submissions refer to it.
 *
 * @param createdFor the submission whose log takes the server's output
 * @param manifest what the server was created from; null until that is known
 * @param endpoint null unless the server was started and not yet released
 */
public record Deployment(
        DeploymentName name,
        String target,
        SubmissionId createdFor,
        int replicas,
        @Nullable String manifest,
        @Nullable String endpoint,
        Health health) {
    /** One that nothing has been done for yet. */
    public static Deployment planned(SubmissionId id, String target) {
        return new Deployment(DeploymentName.createdFor(id), target, id, 1, null, null, Health.UNKNOWN);
    }
}
