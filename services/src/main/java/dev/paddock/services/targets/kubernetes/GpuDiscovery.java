package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.Proposal;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import io.fabric8.kubernetes.api.model.Node;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes the GPU settings from a cluster's nodes. */
record GpuDiscovery(ClusterSettings settings, List<Node> nodes) {
    private static final Pattern GPU_RESOURCE = Pattern.compile("[\\w.-]+/gpu");

    /** Of GPU Feature Discovery, Karpenter, GKE, the cluster autoscaler and AMD. A machine's type tells its GPU too. */
    private static final List<String> TYPE_LABELS = List.of(
            "nvidia.com/gpu.product",
            "karpenter.k8s.aws/instance-gpu-name",
            "karpenter.azure.com/sku-gpu-name",
            "cloud.google.com/gke-accelerator",
            "k8s.amazonaws.com/accelerator",
            "amd.com/gpu.product-name",
            "node.kubernetes.io/instance-type");

    Proposal propose() {
        String resource = nodes.stream()
                .flatMap(node -> Stream.ofNullable(node.getStatus())
                        .flatMap(status -> status.getAllocatable().keySet().stream())
                        .filter(key -> count(node, key) > 0))
                .filter(key -> settings.values().containsKey(TargetField.GPU_RESOURCE.key())
                        ? settings.is(TargetField.GPU_RESOURCE, key)
                        : GPU_RESOURCE.matcher(key).matches())
                .findFirst()
                .orElse(null);
        if (resource == null) {
            return new Proposal(
                    List.of(),
                    List.of(
                            "No node has a GPU now. If an autoscaler adds them, set gpu_label, gpu_type, gpu_memory_gb and tolerations yourself; to run on CPUs, set gpu_memory_gb to 0."));
        }
        var found = new ArrayList<>(
                List.of(new Proposal.Setting(TargetField.GPU_RESOURCE, resource, "Nodes advertise it.")));
        var notes = new ArrayList<String>();
        List<Node> chosen = ofOneType(
                nodes.stream().filter(node -> count(node, resource) > 0).toList(), resource, found);
        chosen.stream()
                .flatMap(node -> Nodes.gpuMemoryGb(node).stream())
                .min(Comparator.naturalOrder())
                .ifPresentOrElse(
                        memory -> found.add(
                                new Proposal.Setting(TargetField.GPU_MEMORY_GB, memory, "Those nodes' label says so.")),
                        () -> notes.add("No label gives the GPUs' memory, so set gpu_memory_gb yourself."));
        found.add(new Proposal.Setting(
                TargetField.GPUS_PER_NODE,
                chosen.stream().mapToInt(node -> count(node, resource)).max().orElseThrow(),
                "The largest of those nodes has that many."));
        // A node's own agents take a part of a CPU, which a request for all of them would need.
        int cpus = chosen.stream()
                .mapToInt(node -> (int)
                        ((Nodes.allocatable(node, "cpu").orElse(BigDecimal.ZERO).doubleValue() - 0.5)
                                / count(node, resource)))
                .max()
                .orElseThrow();
        if (cpus < Integer.parseInt(TargetField.CPUS_PER_GPU.formField().fallback())) {
            found.add(new Proposal.Setting(
                    TargetField.CPUS_PER_GPU, Math.max(1, cpus), "Those nodes have no more for each GPU."));
        }
        String taints = chosen.stream()
                .flatMap(Nodes::lastingTaints)
                .map(Nodes::toleration)
                .distinct()
                .sorted()
                .collect(joining(","));
        if (!taints.isEmpty()) {
            found.add(new Proposal.Setting(TargetField.TOLERATIONS, taints, "Those nodes have these taints."));
        }
        return new Proposal(found, notes);
    }

    /** The nodes of the type that the target names, or else of the one with the most GPUs. */
    private List<Node> ofOneType(List<Node> withGpus, String resource, List<Proposal.Setting> found) {
        String label = Stream.concat(Stream.of(settings.text(TargetField.GPU_LABEL)), TYPE_LABELS.stream())
                .filter(key ->
                        withGpus.stream().anyMatch(node -> Nodes.labels(node).containsKey(key)))
                .findFirst()
                .orElse(null);
        if (label == null) {
            return withGpus;
        }
        Map<String, Integer> gpus = withGpus.stream()
                .filter(node -> Nodes.labels(node).containsKey(label))
                .collect(Collectors.toMap(
                        node -> Nodes.labels(node).get(label),
                        node -> count(node, resource),
                        Integer::sum,
                        TreeMap::new));
        String type = settings.optional(TargetField.GPU_TYPE)
                .filter(gpus::containsKey)
                .orElse(Collections.max(gpus.entrySet(), Map.Entry.comparingByValue())
                        .getKey());
        found.add(new Proposal.Setting(TargetField.GPU_LABEL, label, "The GPU nodes have it."));
        found.add(new Proposal.Setting(
                TargetField.GPU_TYPE,
                type,
                "The cluster has " + Units.count(requireNonNull(gpus.get(type)), "such GPU") + ".",
                gpus.keySet().stream().filter(other -> !other.equals(type)).toList()));
        return withGpus.stream()
                .filter(node -> type.equals(Nodes.labels(node).get(label)))
                .toList();
    }

    private static int count(Node node, String resource) {
        return Nodes.allocatable(node, resource).map(BigDecimal::intValue).orElse(0);
    }
}
