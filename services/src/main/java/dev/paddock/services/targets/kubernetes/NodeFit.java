package dev.paddock.services.targets.kubernetes;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.services.targets.kubernetes.client.Pods;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether any node could hold a pod if it were empty. How full the nodes are just now is the scheduler's concern. */
record NodeFit(ClusterSettings settings, List<Node> nodes) {
    private static final String DISK = "ephemeral-storage";
    static final List<String> RESOURCES = List.of(DISK, "memory", "cpu");

    /** An L40S is sold as 48 GB, and its label comes to 45. */
    private static final double GPU_MEMORY_TOLERANCE = 1.1;

    /** @param role job or server */
    Optional<Concern> of(PodSpec pod, String role) {
        List<Node> selected = selected(pod);
        if (selected.isEmpty()) {
            String types = nodes.stream()
                    .flatMap(node -> Stream.ofNullable(Nodes.labels(node).get(settings.text(TargetField.GPU_LABEL))))
                    .distinct()
                    .sorted()
                    .collect(joining(", "));
            boolean gpu = Pods.request(pod, gpuResource()).signum() > 0;
            return Optional.of(new Concern(
                    "No node " + (gpu ? "with " + gpuResource() + " " : "") + "matches the " + role + "'s "
                            + (gpu ? "GPU type and " : "") + "node selector."
                            + (types.isEmpty() || !gpu ? "" : " The cluster has: " + types + "."),
                    "Unless an autoscaler adds such nodes, correct those settings"
                            + (gpu
                                    ? " or gpu_label, or install the GPU device plugin. To run on CPUs, set gpu_memory_gb to 0."
                                    : "."),
                    false));
        }
        List<Node> open = matching(pod);
        if (open.isEmpty()) {
            return Optional.of(new Concern(
                    "The nodes that match the " + role + " are tainted.",
                    "Add " + untolerated(selected.getFirst()).collect(joining(",")) + " to "
                            + settings.describe(TargetField.TOLERATIONS) + ".",
                    !autoscaled()));
        }
        Node nearest = Collections.min(
                open, Comparator.comparingLong(node -> lacking(pod, node).count()));
        return lacking(pod, nearest).findFirst().map(resource -> tooSmall(pod, role, resource, open));
    }

    /** The nodes that its selector and tolerations leave. */
    List<Node> matching(PodSpec pod) {
        return selected(pod).stream()
                .filter(node -> untolerated(node).findAny().isEmpty())
                .toList();
    }

    /** The memory of the smallest GPU that the pod may get, if that is well below the target's setting. */
    Optional<Integer> smallerGpu(PodSpec pod) {
        return matching(pod).stream()
                .flatMap(node -> Nodes.gpuMemoryGb(node).stream())
                .min(Comparator.naturalOrder())
                .filter(memory ->
                        memory > 0 && memory * GPU_MEMORY_TOLERANCE < settings.number(TargetField.GPU_MEMORY_GB));
    }

    Concern wrongGpuMemory(int found, boolean certain) {
        return new Concern(
                "A matching node's GPUs have " + found + " GB, and servers are sized for "
                        + settings.text(TargetField.GPU_MEMORY_GB) + " GB.",
                "Set " + settings.describe(TargetField.GPU_MEMORY_GB) + " to " + found
                        + ", or choose a larger gpu_type.",
                certain);
    }

    /** What makes a pod ask for less of a resource, with no full stop. */
    static String advice(String resource, ClusterSettings settings) {
        return switch (resource) {
            case DISK ->
                "Set " + settings.describe(TargetField.SCRATCH_STORAGE_CLASS)
                        + ", which moves the weights off the node's disk";
            case "memory" ->
                "Lower job_memory_mb or " + settings.describe(TargetField.SERVER_MEMORY_MB)
                        + " if the model can do with less";
            case "cpu" -> "Lower " + settings.describe(TargetField.CPUS_PER_GPU);
            default -> "Correct gpu_type, gpu_memory_gb or " + settings.describe(TargetField.GPUS_PER_NODE);
        };
    }

    private Concern tooSmall(PodSpec pod, String role, String resource, List<Node> open) {
        // Of the nodes that lack it, since one that has enough of it lacks something else.
        BigDecimal asked = Pods.request(pod, resource);
        BigDecimal most = open.stream()
                .flatMap(node -> Nodes.allocatable(node, resource).stream())
                .filter(amount -> amount.compareTo(asked) < 0)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        // An autoscaler chooses a machine for the pod, but gives every machine the same disk.
        boolean mayGrow = settings.is(TargetField.AUTOSCALER, "yes") || (autoscaled() && !resource.equals(DISK));
        String advice = resource.equals("memory")
                ? "Lower "
                        + settings.describe(
                                role.equals("job") ? TargetField.JOB_MEMORY_MB : TargetField.SERVER_MEMORY_MB)
                        + " if the model can do with less"
                : advice(resource, settings);
        return new Concern(
                "No matching node can hold the " + role + ": it asks for " + amount(asked, resource) + " of " + resource
                        + ", and the nearest has " + amount(most, resource) + ".",
                advice + ", or add a larger node."
                        + (mayGrow
                                ? " An autoscaler may add one."
                                : " If an autoscaler would add one, set autoscaler to yes."),
                !mayGrow);
    }

    private boolean autoscaled() {
        return settings.is(TargetField.AUTOSCALER, "auto")
                ? nodes.stream().anyMatch(Nodes::showsAutoscaler)
                : settings.is(TargetField.AUTOSCALER, "yes");
    }

    private List<Node> selected(PodSpec pod) {
        boolean gpu = Pods.request(pod, gpuResource()).signum() > 0;
        return nodes.stream()
                .filter(node -> Nodes.labels(node)
                        .entrySet()
                        .containsAll(pod.getNodeSelector().entrySet()))
                .filter(node -> !gpu
                        || Nodes.allocatable(node, gpuResource())
                                .filter(count -> count.signum() > 0)
                                .isPresent())
                .toList();
    }

    private Stream<String> lacking(PodSpec pod, Node node) {
        return Stream.concat(Stream.of(gpuResource()), RESOURCES.stream())
                .filter(resource -> Nodes.allocatable(node, resource)
                        .filter(amount -> amount.compareTo(Pods.request(pod, resource)) < 0)
                        .isPresent());
    }

    private Stream<String> untolerated(Node node) {
        return Nodes.lastingTaints(node)
                .filter(taint -> settings.tolerations().stream()
                        .noneMatch(tolerated -> tolerated.key().equals(taint.getKey())
                                && (tolerated.value() == null
                                        || tolerated.value().equals(taint.getValue()))
                                && (tolerated.effect() == null
                                        || tolerated.effect().equals(taint.getEffect()))))
                .map(Nodes::toleration);
    }

    private String gpuResource() {
        return settings.text(TargetField.GPU_RESOURCE);
    }

    private static String amount(BigDecimal amount, String resource) {
        return resource.equals(DISK) || resource.equals("memory")
                ? Units.bytes(amount.longValue())
                : amount.stripTrailingZeros().toPlainString();
    }
}
