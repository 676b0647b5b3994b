package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.monitoring.Replica;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.inference.Address;
import dev.paddock.services.targets.ObservedServer;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.targets.kubernetes.client.Times;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a model server's pods say of themselves, whoever wrote their manifests. */
final class ServerPods {
    private static final Set<String> MAIN_NAMES = Set.of("kserve-container", "main", "server");
    private static final Pattern PORT_FLAG = Pattern.compile("--(?:http_)?port[= ]\"?(\\d{1,5})\\b");
    private static final Pattern CREDENTIAL =
            Pattern.compile("(?i)((?:key|token|secret|password)\"?[=: ]++)(?:(?!--)\\S++ *+)++");
    private static final int VLLM_PORT = 8000;

    /** Kubernetes cuts a generated name here, before its five random characters. */
    private static final int NAME_PREFIX = 58;

    private ServerPods() {}

    /** @param address gives that of a pod which is ready */
    static ObservedServer observe(
            ClusterConnection connection, Snapshot snapshot, @Nullable String cause, Function<Pod, Address> address) {
        String resource = connection.settings().text(TargetField.GPU_RESOURCE);
        List<Pod> pods =
                snapshot.pods().stream().filter(pod -> !Pods.finished(pod)).toList();
        return new ObservedServer(
                snapshot.deployments().isEmpty()
                        ? Math.max(stopped(snapshot) ? 0 : 1, pods.size())
                        : snapshot.deployments().stream()
                                .mapToInt(deployment ->
                                        requireNonNullElse(deployment.getSpec().getReplicas(), 1))
                                .sum(),
                pods.stream()
                        .map(pod -> new ObservedServer.Instance(
                                replica(pod, resource),
                                Pods.ready(pod) && Pods.status(pod).getPodIP() != null
                                        ? () -> address.apply(pod)
                                        : null))
                        .toList(),
                GpuSurvey.heldBy(
                                connection,
                                pods.stream().filter(ServerPods::scheduled).toList())
                        .keySet()
                        .stream()
                        .sorted()
                        .findFirst()
                        .orElse(""),
                cause,
                Stream.concat(
                                snapshot.deployments().stream()
                                        .map(deployment -> podPattern(
                                                deployment.getMetadata().getName())),
                                pods.stream()
                                        .filter(_ -> snapshot.deployments().isEmpty())
                                        .map(pod -> literal(pod.getMetadata().getName())))
                        .collect(joining("|")),
                Stream.concat(
                                snapshot.deployments().stream()
                                        .map(deployment -> deployment
                                                .getSpec()
                                                .getTemplate()
                                                .getSpec()),
                                pods.stream().map(Pod::getSpec))
                        .findFirst()
                        .map(spec -> configuration(spec, resource))
                        .orElse(""));
    }

    /** A template often has only the limit, from which a pod's request is filled in. */
    static boolean holdsGpus(Container container, String resource) {
        return container.getResources() != null
                && Stream.of(
                                container.getResources().getLimits(),
                                container.getResources().getRequests())
                        .flatMap(amounts -> Stream.ofNullable(amounts.get(resource)))
                        .anyMatch(amount -> amount.getNumericalAmount().signum() > 0);
    }

    static Container main(PodSpec pod, String resource) {
        return Stream.of(
                        pod.getContainers().stream().filter(container -> holdsGpus(container, resource)),
                        pod.getContainers().stream().filter(container -> MAIN_NAMES.contains(container.getName())),
                        pod.getContainers().stream())
                .flatMap(some -> some)
                .findFirst()
                .orElseThrow();
    }

    /** Where it serves and has its metrics: as its arguments say, or else its annotations, or else its ports. */
    static int port(Pod pod, String resource) {
        Container main = main(pod.getSpec(), resource);
        return Stream.of(
                        PORT_FLAG.matcher(commandLine(main)).results().map(flag -> flag.group(1)),
                        Stream.of("prometheus.io/port", "prometheus.kserve.io/port")
                                .flatMap(key -> Stream.ofNullable(
                                        pod.getMetadata().getAnnotations().get(key))),
                        main.getPorts().stream().map(port -> String.valueOf(port.getContainerPort())))
                .flatMap(some -> some)
                .filter(port -> port.matches("[1-9]\\d{0,4}"))
                .map(Integer::valueOf)
                .filter(port -> port <= 0xFFFF)
                .findFirst()
                .orElse(main.getName().equals("kserve-container") ? ServerManifest.PORT : VLLM_PORT);
    }

    static String podPattern(String deployment) {
        return literal(deployment.substring(0, Math.min(deployment.length(), NAME_PREFIX)))
                + (deployment.length() + "-0123456789-".length() <= NAME_PREFIX
                        ? "-[a-z0-9]{1,10}-"
                        : "(-[a-z0-9]{0,10}-?)?")
                + "[a-z0-9]{5}";
    }

    /** A dot is all that a name has in common with a regular expression. */
    private static String literal(String name) {
        return name.replace(".", "[.]");
    }

    /** KServe then removes its Deployment, and keeps the service. */
    private static boolean stopped(Snapshot snapshot) {
        return snapshot.main()
                .filter(service -> "true"
                        .equalsIgnoreCase(service.getMetadata().getAnnotations().get("serving.kserve.io/stop")))
                .isPresent();
    }

    private static boolean scheduled(Pod pod) {
        return pod.getSpec().getNodeName() != null;
    }

    private static Replica replica(Pod pod, String resource) {
        return new Replica(
                pod.getMetadata().getName(),
                Pods.state(pod),
                Pods.ready(pod),
                Pods.status(pod).getContainerStatuses().stream()
                        .mapToInt(container -> requireNonNullElse(container.getRestartCount(), 0))
                        .sum(),
                scheduled(pod) ? Pods.gpus(pod, resource) : 0,
                pod.getSpec().getNodeName(),
                Times.parse(Pods.status(pod).getStartTime()).orElse(null));
    }

    /** Other people may have put a key among the arguments, and variables are left out for the same reason. */
    private static String configuration(PodSpec pod, String resource) {
        Container main = main(pod, resource);
        return "Image: " + main.getImage() + "\nCommand: "
                + Sentences.of(CREDENTIAL.matcher(commandLine(main)).replaceAll("$1[secret] "), 2000);
    }

    private static String commandLine(Container container) {
        return Stream.concat(container.getCommand().stream(), container.getArgs().stream())
                .collect(joining(" "));
    }
}
