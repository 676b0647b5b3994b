package dev.paddock.services.targets.kubernetes.client;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Questions about a pod, whose status may lack any field. */
public final class Pods {
    private Pods() {}

    public static boolean ready(Pod pod) {
        return pod.getMetadata().getDeletionTimestamp() == null
                && condition(pod, "Ready")
                        .filter(ready -> "True".equals(ready.getStatus()))
                        .isPresent();
    }

    public static boolean finished(Pod pod) {
        return List.of("Succeeded", "Failed")
                .contains(requireNonNullElse(status(pod).getPhase(), ""));
    }

    public static Optional<PodCondition> condition(Pod pod, String type) {
        return status(pod).getConditions().stream()
                .filter(condition -> type.equals(condition.getType()))
                .findFirst();
    }

    /** In the order in which they run. */
    public static List<ContainerStatus> containers(Pod pod) {
        return Stream.concat(
                        status(pod).getInitContainerStatuses().stream(), status(pod).getContainerStatuses().stream())
                .toList();
    }

    public static boolean isInit(Pod pod, ContainerStatus container) {
        return status(pod).getInitContainerStatuses().contains(container);
    }

    public static Optional<ContainerStateWaiting> waiting(ContainerStatus container) {
        return Optional.ofNullable(container.getState()).map(ContainerState::getWaiting);
    }

    public static boolean running(ContainerStatus container) {
        return container.getState() != null && container.getState().getRunning() != null;
    }

    public static Optional<ContainerStateTerminated> ended(ContainerStatus container) {
        return Optional.ofNullable(container.getState()).map(ContainerState::getTerminated);
    }

    /** How it ended now, or else the time before. */
    public static Optional<ContainerStateTerminated> lastEnd(ContainerStatus container) {
        return ended(container)
                .or(() -> Optional.ofNullable(container.getLastState()).map(ContainerState::getTerminated));
    }

    public static int gpus(Pod pod, String resource) {
        return request(pod.getSpec(), resource).intValue();
    }

    /** What the scheduler sets aside: init containers run one at a time, and before the others. */
    public static BigDecimal request(PodSpec pod, String resource) {
        Function<Container, BigDecimal> asked = container -> Optional.ofNullable(container.getResources())
                .map(resources -> resources.getRequests().get(resource))
                .map(Quantity::getNumericalAmount)
                .orElse(BigDecimal.ZERO);
        BigDecimal together = pod.getContainers().stream().map(asked).reduce(BigDecimal.ZERO, BigDecimal::add);
        return pod.getInitContainers().stream().map(asked).reduce(together, BigDecimal::max);
    }

    /** One word, as kubectl would show it. */
    public static String state(Pod pod) {
        if (pod.getMetadata().getDeletionTimestamp() != null) {
            return "Terminating";
        }
        if (ready(pod)) {
            return "Running";
        }
        return containers(pod).stream()
                .flatMap(container -> waiting(container).map(ContainerStateWaiting::getReason).stream())
                .findFirst()
                .orElseGet(() -> "Running".equals(status(pod).getPhase())
                        ? "NotReady"
                        : requireNonNullElse(status(pod).getPhase(), "Pending"));
    }

    public static PodStatus status(Pod pod) {
        return Objects.requireNonNullElseGet(pod.getStatus(), PodStatus::new);
    }
}
