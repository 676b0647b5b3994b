package dev.paddock.model.deployment;

import dev.paddock.model.sizing.CacheSize;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.spec.Capacity;
import dev.paddock.model.submission.spec.Spec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replicas of one model server on a target. It is what holds GPUs and weights, and submissions refer to it.
 *
 * @param createdFor the submission whose log takes the server's output
 * @param manifest what the server was created from; null until that is known
 * @param endpoint null unless the server was started and not yet released
 * @param users the submissions that need its server now, in the order in which they joined
 * @param capacity null if that is what the spec of {@code createdFor} needs
 */
public record Deployment(
        DeploymentName name,
        String target,
        SubmissionId createdFor,
        int replicas,
        @Nullable String manifest,
        @Nullable String endpoint,
        Health health,
        List<SubmissionId> users,
        @Nullable Capacity capacity,
        CacheSize cache) {

    public Deployment {
        users = List.copyOf(users);
    }

    /** One that nothing has been done for yet. */
    public static Deployment planned(SubmissionId id, String target, Spec spec) {
        return new Deployment(
                DeploymentName.createdFor(id),
                target,
                id,
                Objects.requireNonNullElse(spec.serving().replicas(), 1),
                null,
                null,
                Health.UNKNOWN,
                List.of(id),
                spec.capacity(),
                CacheSize.UNKNOWN);
    }
}
