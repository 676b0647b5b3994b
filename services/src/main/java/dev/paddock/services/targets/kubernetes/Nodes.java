package dev.paddock.services.targets.kubernetes;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Taint;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Questions about a node, as its labels and taints answer them. */
final class Nodes {
    private static final List<String> GPU_MEMORY_LABELS =
            List.of("nvidia.com/gpu.memory", "karpenter.k8s.aws/instance-gpu-memory");
    private static final Pattern AUTOSCALER = Pattern.compile("karpenter|cluster-autoscaler|ClusterAutoscaler");

    /** Kubernetes and autoscalers set these for a moment. */
    private static final Pattern PASSING_TAINT =
            Pattern.compile("node\\.(cloudprovider\\.)?kubernetes\\.io/.*|karpenter\\.sh/.*|.*ClusterAutoscaler");

    private Nodes() {}

    static Map<String, String> labels(Node node) {
        return node.getMetadata().getLabels();
    }

    static Optional<BigDecimal> allocatable(Node node, String resource) {
        return Optional.ofNullable(node.getStatus())
                .map(status -> status.getAllocatable().get(resource))
                .map(Quantity::getNumericalAmount);
    }

    /** Of one GPU, in the gigabytes that its maker states. The labels are in MiB. */
    static Optional<Integer> gpuMemoryGb(Node node) {
        return GPU_MEMORY_LABELS.stream()
                .flatMap(label -> Stream.ofNullable(labels(node).get(label)))
                .filter(value -> value.matches("\\d{1,9}"))
                .findFirst()
                .map(value -> Math.round(Integer.parseInt(value) / 1024f));
    }

    /** Those that keep pods off it for good. */
    static Stream<Taint> lastingTaints(Node node) {
        return taints(node)
                .filter(taint -> !"PreferNoSchedule".equals(taint.getEffect())
                        && !PASSING_TAINT.matcher(taint.getKey()).matches());
    }

    /** As the setting tolerations takes it. */
    static String toleration(Taint taint) {
        return taint.getKey() + ":" + taint.getEffect();
    }

    static boolean showsAutoscaler(Node node) {
        return Stream.of(
                        labels(node).keySet().stream(),
                        node.getMetadata().getAnnotations().keySet().stream(),
                        taints(node).map(Taint::getKey))
                .flatMap(Function.identity())
                .anyMatch(AUTOSCALER.asPredicate());
    }

    private static Stream<Taint> taints(Node node) {
        return Stream.ofNullable(node.getSpec()).flatMap(spec -> spec.getTaints().stream());
    }
}
