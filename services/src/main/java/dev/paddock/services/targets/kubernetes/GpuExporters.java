package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.targets.TargetField;
import dev.paddock.services.targets.kubernetes.client.Pods;
import io.fabric8.kubernetes.api.model.Pod;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Set;

/** Finds DCGM's exporters, which run on each GPU node and usually in a namespace of their own. */
record GpuExporters(ClusterConnection connection, PodAccess access) {
    private static final int PORT = 9400;

    List<String> on(Set<String> nodes) {
        return connection.settings().optional(TargetField.DCGM_NAMESPACE).stream()
                .flatMap(namespace -> pods(namespace).stream())
                .filter(pod -> Pods.ready(pod) && nodes.contains(pod.getSpec().getNodeName()))
                .map(pod -> access.url(pod, PORT))
                .toList();
    }

    /** The GPU Operator and the exporter's own chart label it differently, and both have this in its name. */
    private List<Pod> pods(String namespace) {
        return connection
                .recent()
                .get(
                        "DCGM",
                        () -> connection
                                .api()
                                .<List<Pod>>unless(
                                        Set.of(HttpURLConnection.HTTP_FORBIDDEN),
                                        client -> client.pods().inNamespace(namespace).list().getItems().stream()
                                                .filter(pod -> pod.getMetadata()
                                                        .getName()
                                                        .contains("dcgm-exporter"))
                                                .toList())
                                .orElse(List.of()));
    }
}
