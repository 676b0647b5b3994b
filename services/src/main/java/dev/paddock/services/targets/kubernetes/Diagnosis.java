package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.targets.ServerErrors;
import dev.paddock.services.targets.kubernetes.client.ContainerLogs;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.targets.kubernetes.client.Times;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.apps.DeploymentCondition;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a job or server is not coming up, read from its pods and events, where the cause shows within seconds. Neither
 * a Job nor an InferenceService reports most of these at all.
 *
 * @param lastWords the end of the log of a container's last run
 */
record Diagnosis(
        ClusterSettings settings, Snapshot snapshot, Instant now, BiFunction<Pod, ContainerStatus, String> lastWords) {

    /** A pod that is being deleted elsewhere frees its GPUs within moments. */
    private static final Duration SCHEDULING_GRACE = Duration.ofSeconds(10);

    private static final int MAX_QUOTE = 400;
    /** KServe reports passing conflicts under the same reason. */
    private static final Pattern LASTING_REFUSAL = Pattern.compile("no more than 63|denied the request|is invalid");

    private static final Pattern HOPELESS_PULL = Pattern.compile(
            "(?i)not found|manifest unknown|unauthorized|denied|forbidden|no basic auth|authorization failed|no match for platform|no such host");

    static String lastWords(ContainerLogs logs, Pod pod, ContainerStatus container) {
        return String.join("\n", logs.tail(pod, container, Pods.ended(container).isEmpty(), ServerErrors.LINES_READ));
    }

    /** Empty while it is simply on its way. */
    Optional<Outcome.Unfinished> ofServer() {
        return ofControllers()
                .or(() -> starting().flatMap(pod -> of(pod).stream()).findFirst());
    }

    /** Only what keeps a pod from running at all. */
    Optional<Outcome.Unfinished> beforeAnyRun() {
        return ofControllers()
                .or(() -> starting().flatMap(pod -> beforeStart(pod).stream()).findFirst());
    }

    Optional<Outcome.Unfinished> of(Pod pod) {
        return eviction(pod)
                .or(() -> beforeStart(pod))
                .or(() -> Pods.containers(pod).stream()
                        .flatMap(container -> new Crash(settings, pod, container, lastWords).outcome().stream())
                        .findFirst());
    }

    private Stream<Pod> starting() {
        return snapshot.pods().reversed().stream()
                .filter(pod -> !pod.isMarkedForDeletion() && !Pods.ready(pod) && !Pods.finished(pod));
    }

    private Optional<Outcome.Unfinished> beforeStart(Pod pod) {
        return scheduling(pod)
                .or(() -> Pods.containers(pod).stream()
                        .flatMap(container -> beforeStart(pod, container).stream())
                        .findFirst());
    }

    /** What no single pod shows. */
    private Optional<Outcome.Unfinished> ofControllers() {
        // An evicted pod is replaced without end, however often the same full disk evicts it.
        List<Outcome.Unfinished> evictions =
                snapshot.pods().stream().flatMap(pod -> eviction(pod).stream()).toList();
        if (evictions.size() > 1 && snapshot.pods().stream().noneMatch(Pods::ready)) {
            return Optional.of(evictions.getLast());
        }
        Stream<String> replicaFailures = snapshot.deployments().stream()
                .filter(deployment -> deployment.getStatus() != null)
                .flatMap(deployment -> deployment.getStatus().getConditions().stream())
                .filter(condition ->
                        "ReplicaFailure".equals(condition.getType()) && "True".equals(condition.getStatus()))
                .map(DeploymentCondition::getMessage);
        // Events outlive their causes, so these count only while there is no pod.
        List<Event> events = snapshot.pods().stream().allMatch(Pods::finished)
                ? snapshot.events().reversed()
                : List.of();
        if (events.stream().anyMatch(event -> "ServerlessModeRejected".equals(event.getReason()))) {
            return failed(
                    "KServe was asked for Knative mode, and Knative is not installed.",
                    "Set " + settings.describe(TargetField.KSERVE_MODE)
                            + " to Standard, or to RawDeployment before KServe 0.16, and retry.");
        }
        Optional<Outcome.Unfinished> refusedPod = Stream.concat(
                        replicaFailures,
                        events.stream()
                                .filter(event -> "FailedCreate".equals(event.getReason()))
                                .map(Event::getMessage))
                .filter(Objects::nonNull)
                .findFirst()
                .map(this::podRefused);
        Stream<String> complaints = Stream.concat(
                snapshot.main().stream()
                        .flatMap(main -> ServiceStatus.complaints(main).stream())
                        .filter(_ -> snapshot.pods().isEmpty()),
                events.stream()
                        .filter(event -> "InternalError".equals(event.getReason()))
                        .map(Event::getMessage)
                        .filter(message -> message != null
                                && LASTING_REFUSAL.matcher(message).find()));
        return refusedPod.or(() -> complaints
                .findFirst()
                .flatMap(message -> nameTooLong(message)
                        ? failed(
                                "A name that KServe derives from the service's is too long: " + quote(message),
                                "Use a shorter namespace or a shorter domain template in KServe, or set "
                                        + settings.describe(TargetField.SERVING) + " to deployment.")
                        : blocked(
                                "KServe cannot create the service's parts: " + quote(message),
                                "Read the KServe controller's log. It starts once that is mended.")));
    }

    private static boolean nameTooLong(String message) {
        return message.contains("no more than 63");
    }

    private Outcome.Unfinished podRefused(String message) {
        return new Outcome.Blocked(
                message.contains("quota")
                        ? new Problem(
                                "The namespace's quota has no room for the pod: "
                                        + quote(message.replaceFirst("^.*?is forbidden: ", "")),
                                "Deactivate a model, or have the quota of " + settings.text(TargetField.NAMESPACE)
                                        + " raised. It starts once there is room.")
                        : new Problem(
                                "The cluster refuses to create the pod: " + quote(message),
                                Admission.advice(message, settings)
                                        + " After a change to the target, cancel and retry."));
    }

    private Optional<Outcome.Unfinished> scheduling(Pod pod) {
        return Pods.condition(pod, "PodScheduled")
                .filter(scheduled -> "Unschedulable".equals(scheduled.getReason()))
                .filter(scheduled ->
                        Times.since(scheduled.getLastTransitionTime(), now).compareTo(SCHEDULING_GRACE) >= 0)
                .map(scheduled -> {
                    String why = quote(requireNonNullElse(scheduled.getMessage(), "")
                            .replaceFirst("(?s) (preemption:|no new claims).*", ""));
                    boolean nodeComing = eventsOf(pod)
                            .anyMatch(event ->
                                    List.of("TriggeredScaleUp", "Nominated").contains(event.getReason()));
                    return nodeComing
                            ? new Outcome.Waiting(new Problem(
                                    "No node has room for the pod, and the autoscaler is adding one: " + why,
                                    "It starts when the node is ready."))
                            : new Outcome.Blocked(
                                    new Problem("The pod is unschedulable: " + why, unschedulableAdvice(why)));
                });
    }

    private String unschedulableAdvice(String why) {
        if (why.contains("PersistentVolumeClaim") || why.contains("persistent volume")) {
            return "Check that " + settings.describe(TargetField.SCRATCH_STORAGE_CLASS)
                    + " exists and can provide volumes on these nodes.";
        }
        if (!why.contains("Insufficient")) {
            return "Cancel, correct the GPU type, node selector or tolerations of target " + settings.name()
                    + ", and retry.";
        }
        String resource = NodeFit.RESOURCES.stream()
                .filter(named -> why.contains("Insufficient " + named)
                        && !why.contains("Insufficient " + settings.text(TargetField.GPU_RESOURCE)))
                .findFirst()
                .orElse("gpu");
        return "Deactivate a model or add a node, and it starts by itself. Or cancel, and retry after this: "
                + NodeFit.advice(resource, settings) + ".";
    }

    private static Optional<Outcome.Unfinished> eviction(Pod pod) {
        PodStatus status = Pods.status(pod);
        return "Evicted".equals(status.getReason())
                ? Optional.of(new Outcome.Retry(new Problem(
                        "The pod was evicted: " + quote(status.getMessage()),
                        "Check the node's disk and memory, then retry.")))
                : Optional.empty();
    }

    private Optional<Outcome.Unfinished> beforeStart(Pod pod, ContainerStatus container) {
        ContainerStateWaiting waiting = Pods.waiting(container).orElseGet(ContainerStateWaiting::new);
        String reason = requireNonNullElse(waiting.getReason(), "");
        return switch (reason) {
            case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName" -> {
                // While it backs off, only the event still has the registry's answer.
                String why = eventsOf(pod)
                        .map(Event::getMessage)
                        .filter(message -> message != null && message.startsWith("Failed to pull image"))
                        .reduce((_, later) -> later)
                        .orElse(requireNonNullElse(waiting.getMessage(), reason));
                var problem = new Problem(
                        "The image " + container.getImage() + " cannot be pulled: "
                                + quote(why.replaceFirst(
                                        "^Failed to pull image \"[^\"]*\": (rpc error: code = \\w+ desc = )?", "")),
                        "Check the image's name and " + settings.describe(TargetField.IMAGE_PULL_SECRET)
                                + ", then retry.");
                boolean hopeless = reason.equals("ErrImageNeverPull")
                        || reason.equals("InvalidImageName")
                        || HOPELESS_PULL.matcher(why).find();
                yield Optional.of(hopeless ? new Outcome.Failed(problem) : new Outcome.Retry(problem));
            }
            case "CreateContainerConfigError" ->
                blocked(
                        "The container " + container.getName() + " cannot be set up: " + quote(waiting.getMessage()),
                        "Create what is missing in the namespace, and it starts by itself. `paddock doctor` checks the Secrets.");
            default -> Optional.empty();
        };
    }

    private Stream<Event> eventsOf(Pod pod) {
        return snapshot.events().stream()
                .filter(event -> event.getReason() != null
                        && Objects.equals(
                                pod.getMetadata().getUid(),
                                event.getInvolvedObject().getUid()));
    }

    private static String quote(@Nullable String message) {
        return Sentences.of(message, MAX_QUOTE);
    }

    private static Optional<Outcome.Unfinished> failed(String cause, String nextStep) {
        return Optional.of(new Outcome.Failed(new Problem(cause, nextStep)));
    }

    private static Optional<Outcome.Unfinished> blocked(String cause, String nextStep) {
        return Optional.of(new Outcome.Blocked(new Problem(cause, nextStep)));
    }
}
