package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.targets.kubernetes.client.Times;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import java.math.BigDecimal;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The cluster's GPUs and the pods that hold them, as far as the user's rights show. */
record GpuSurvey(List<Inventory.Pool> pools, List<Inventory.Holder> holders, List<String> gaps) {
    private static final Set<Integer> FORBIDDEN = Set.of(HttpURLConnection.HTTP_FORBIDDEN);
    private static final long PAGE = 500;

    static GpuSurvey take(ClusterConnection connection) {
        String resource = connection.settings().text(TargetField.GPU_RESOURCE);
        var gaps = new ArrayList<String>();
        List<Node> nodes = nodes(connection).orElseGet(() -> {
            gaps.add(
                    "Nodes may not be listed, so the cluster's GPUs are unknown. The ClusterRole in installer/rbac.yaml allows it.");
            return List.of();
        });
        Map<String, String> typeOfNode = typeOfNode(nodes, connection.settings());
        Optional<List<Pod>> everyones = holders(connection, resource, true);
        if (everyones.isEmpty()) {
            gaps.add(
                    "Other namespaces' pods may not be listed, so used and free GPUs are unknown. The ClusterRole in installer/rbac.yaml allows it.");
        }
        List<Pod> pods =
                everyones.or(() -> holders(connection, resource, false)).orElse(List.of());
        Map<String, Integer> usedOn = pods.stream()
                .collect(Collectors.toMap(
                        pod -> pod.getSpec().getNodeName(), pod -> Pods.gpus(pod, resource), Integer::sum));
        List<Inventory.Pool> pools = nodes.stream()
                .filter(node -> gpus(node, resource) > 0)
                .collect(Collectors.groupingBy(
                        node -> type(node, connection.settings()), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(pool -> new Inventory.Pool(
                        pool.getKey(),
                        pool.getValue().size(),
                        pool.getValue().stream()
                                .mapToInt(node -> gpus(node, resource))
                                .sum(),
                        everyones.isEmpty()
                                ? null
                                : pool.getValue().stream()
                                        .mapToInt(node -> usedOn.getOrDefault(
                                                node.getMetadata().getName(), 0))
                                        .sum()))
                .toList();
        List<Inventory.Holder> holders = pods.stream()
                .map(pod -> new Inventory.Holder(
                        pod.getMetadata().getNamespace(),
                        pod.getMetadata().getName(),
                        connection.ownership().workloadOf(pod).orElse(null),
                        typeOfNode.get(pod.getSpec().getNodeName()),
                        Pods.gpus(pod, resource),
                        Times.parse(Pods.status(pod).getStartTime()).orElseGet(connection.clock()::instant)))
                .toList();
        return new GpuSurvey(pools, holders, gaps);
    }

    /** By type, which is the target's own setting where nodes may not be listed. */
    static Map<String, Integer> heldBy(ClusterConnection connection, List<Pod> pods) {
        String resource = connection.settings().text(TargetField.GPU_RESOURCE);
        Map<String, String> typeOfNode = typeOfNode(connection.nodes().orElse(List.of()), connection.settings());
        String assumed = connection.settings().optional(TargetField.GPU_TYPE).orElse(resource);
        return pods.stream()
                .filter(pod -> Pods.gpus(pod, resource) > 0)
                .collect(Collectors.toMap(
                        pod -> typeOfNode.getOrDefault(pod.getSpec().getNodeName(), assumed),
                        pod -> Pods.gpus(pod, resource),
                        Integer::sum));
    }

    /** Empty if they may not be listed. */
    static Optional<List<Node>> nodes(ClusterConnection connection) {
        return connection
                .api()
                .unless(FORBIDDEN, client -> client.nodes().list().getItems());
    }

    /** None on a node that is cordoned or not ready, since no new pod can have them. */
    static int gpus(Node node, String resource) {
        return usable(node)
                ? Nodes.allocatable(node, resource).map(BigDecimal::intValue).orElse(0)
                : 0;
    }

    static boolean usable(Node node) {
        return node.getStatus() != null
                && (node.getSpec() == null
                        || !Boolean.TRUE.equals(node.getSpec().getUnschedulable()))
                && node.getStatus().getConditions().stream()
                        .anyMatch(condition ->
                                "Ready".equals(condition.getType()) && "True".equals(condition.getStatus()));
    }

    private static Map<String, String> typeOfNode(List<Node> nodes, ClusterSettings settings) {
        return nodes.stream()
                .collect(Collectors.toMap(node -> node.getMetadata().getName(), node -> type(node, settings)));
    }

    private static String type(Node node, ClusterSettings settings) {
        return Nodes.labels(node)
                .getOrDefault(settings.text(TargetField.GPU_LABEL), settings.text(TargetField.GPU_RESOURCE));
    }

    /** Page by page, keeping only pods with GPUs, because a large cluster has tens of thousands of others. */
    private static Optional<List<Pod>> holders(ClusterConnection connection, String resource, boolean everywhere) {
        var holders = new ArrayList<Pod>();
        String next = null;
        do {
            ListOptions options = new ListOptionsBuilder()
                    .withFieldSelector("status.phase!=Succeeded,status.phase!=Failed,spec.nodeName!=")
                    .withLimit(PAGE)
                    .withContinue(next)
                    .build();
            PodList page = connection
                    .api()
                    .<PodList>unless(
                            FORBIDDEN,
                            client -> everywhere
                                    ? client.pods().inAnyNamespace().list(options)
                                    : client.pods().list(options))
                    .orElse(null);
            if (page == null) {
                return Optional.empty();
            }
            page.getItems().stream().filter(pod -> Pods.gpus(pod, resource) > 0).forEach(holders::add);
            next = page.getMetadata().getContinue();
        } while (next != null && !next.isEmpty());
        return Optional.of(holders);
    }
}
