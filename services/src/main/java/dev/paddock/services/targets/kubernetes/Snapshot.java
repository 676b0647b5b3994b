package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.engine.StageException;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything of one job or server, as it was just now.
 *
 * @param objects those that Paddock created, the main one first
 * @param deployments its own, or those that KServe made for it
 * @param pods oldest first
 * @param foreign an object of the same name that is not this workspace's
 */
record Snapshot(
        List<HasMetadata> objects,
        List<Deployment> deployments,
        List<Pod> pods,
        List<Event> events,
        @Nullable HasMetadata foreign) {

    boolean isEmpty() {
        return everything().findAny().isEmpty();
    }

    Stream<HasMetadata> everything() {
        return Stream.<List<? extends HasMetadata>>of(objects, deployments, pods)
                .flatMap(List::stream);
    }

    /** The Job, InferenceService or Deployment, unless it is being deleted. */
    Optional<HasMetadata> main() {
        return objects.stream()
                .filter(object -> ObjectKind.of(object) != ObjectKind.SERVICE && !object.isMarkedForDeletion())
                .findFirst();
    }

    void requireNoClash() {
        if (foreign != null && main().isEmpty()) {
            throw StageException.failed(
                    "The name " + foreign.getMetadata().getName() + " is taken by a " + foreign.getKind()
                            + " that this workspace did not create.",
                    "Resubmit, which takes the next version's name. Paddock never touches that object.");
        }
    }
}
