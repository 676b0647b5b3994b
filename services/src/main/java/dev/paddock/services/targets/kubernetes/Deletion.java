package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Units;
import dev.paddock.services.targets.kubernetes.client.Times;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Why something that was deleted is still there. Paddock reports it, and never strips a finalizer or forces a pod. */
final class Deletion {
    private static final Duration FINALIZER_PATIENCE = Duration.ofSeconds(15);
    private static final Duration NODE_PATIENCE = Duration.ofSeconds(30);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

    private Deletion() {}

    static Optional<Problem> obstacle(Snapshot left, Instant began, Instant now) {
        return left.everything()
                .flatMap(object -> obstacle(object, now).stream())
                .findFirst()
                .or(() -> left.everything()
                        .filter(_ -> now.isAfter(began.plus(LONGEST_WAIT)))
                        .findFirst()
                        .map(object -> new Problem(
                                describe(object) + " is still there after " + Units.duration(LONGEST_WAIT) + ".",
                                "Check the cluster's controller manager. Paddock keeps trying.")));
    }

    private static Optional<Problem> obstacle(HasMetadata object, Instant now) {
        // For a pod, the timestamp is the end of its grace period.
        Duration overdue = Times.since(object.getMetadata().getDeletionTimestamp(), now);
        String stuck = describe(object) + " has been Terminating for " + Units.duration(overdue);
        if (!object.getFinalizers().isEmpty() && overdue.compareTo(FINALIZER_PATIENCE) > 0) {
            return Optional.of(
                    new Problem(
                            stuck + ", held by the finalizer " + String.join(", ", object.getFinalizers()) + ".",
                            "Check that the controller that owns the finalizer is running, or restart it. Paddock never removes one, and finishes when it is gone."));
        }
        if (object instanceof Pod pod && overdue.compareTo(NODE_PATIENCE) > 0) {
            return Optional.of(new Problem(
                    stuck + ".",
                    "Check its node, " + pod.getSpec().getNodeName() + ". Paddock finishes when the pod is gone."));
        }
        return Optional.empty();
    }

    private static String describe(HasMetadata object) {
        return "The " + object.getKind() + " " + object.getMetadata().getName();
    }
}
