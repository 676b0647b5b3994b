package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.targets.ClusterSettings;
import java.util.List;
import java.util.stream.Stream;

/**
 * The objects that KServe makes for an InferenceService. It takes over any that it finds under those names, and they
 * are then deleted with the service.
 */
final class KServeNames {
    private static final String PREDICTOR = "-predictor";

    /** @param suffix follows the service's name */
    private record Child(String kind, String group, String version, String plural, String suffix) {
        Permission permission() {
            return new Permission("get", group, plural, null);
        }
    }

    private KServeNames() {}

    /** What it takes to look at them all. */
    static List<Permission> permissions(ClusterSettings settings) {
        return children(settings).map(Child::permission).distinct().toList();
    }

    /** The kinds that may not be looked at. */
    static List<String> unseen(ClusterConnection connection) {
        return children(connection.settings())
                .filter(child -> connection.usesKserve() && !connection.grants(child.permission()))
                .map(Child::plural)
                .distinct()
                .toList();
    }

    /** Throws if one of the names is someone else's. */
    static void requireFree(ClusterConnection connection, String workload) {
        if (!connection.usesKserve()) {
            return;
        }
        String service = ServerName.of(workload, connection.namespace().name());

        children(connection.settings())
                .filter(child -> connection.grants(child.permission()) && connection.serves(child.group()))
                .forEach(child -> {
                    connection
                            .namespace()
                            .metadata(child.group(), child.version(), child.plural(), service + child.suffix())
                            .filter(found -> !found.getLabels()
                                    .entrySet()
                                    .containsAll(connection
                                            .ownership()
                                            .selector(workload)
                                            .entrySet()))
                            .ifPresent(found -> {
                                throw StageException.failed(
                                        "KServe would take over the " + child.kind() + " " + found.getName()
                                                + ", which this workspace did not create.",
                                        "Resubmit, which takes the next version's name. Paddock never touches that object.");
                            });
                });
    }

    private static Stream<Child> children(ClusterSettings settings) {
        var service = new Child("Service", "", "v1", "services", PREDICTOR);
        if (settings.knative()) {
            return Stream.of(
                    service,
                    new Child("Service", "", "v1", "services", ""),
                    new Child("Knative Service", "serving.knative.dev", "v1", "services", PREDICTOR),
                    new Child("VirtualService", "networking.istio.io", "v1beta1", "virtualservices", ""));
        }
        Stream<Child> routes = Stream.of(
                new Child("Ingress", "networking.k8s.io", "v1", "ingresses", ""),
                new Child("HTTPRoute", "gateway.networking.k8s.io", "v1", "httproutes", ""),
                new Child("HTTPRoute", "gateway.networking.k8s.io", "v1", "httproutes", PREDICTOR));
        return Stream.concat(
                Stream.of(
                        service,
                        new Child("Deployment", "apps", "v1", "deployments", PREDICTOR),
                        // It rewrites one even when it is told to make none.
                        new Child(
                                "HorizontalPodAutoscaler", "autoscaling", "v2", "horizontalpodautoscalers", PREDICTOR)),
                routes.filter(_ -> settings.servesOutside()));
    }
}
