package dev.paddock.services.targets.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.kubernetes.client.Namespace;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An endpoint's HTTPRoute. It leads only to the servers' {@code /v1}, and so not to their metrics or their other controls. */
record GatewayRoute(ClusterConnection connection, ClusterServers servers, String endpoint, boolean isPublic) {
    private static final String LABEL = "paddock.dev/endpoint";

    Cluster.RouteStatus apply(Supplier<Map<String, Integer>> weights) {
        Namespace namespace = connection.namespace();
        Optional<HasMetadata> found = namespace.get(ObjectKind.HTTP_ROUTE, name());
        Map<String, Integer> wanted = weights.get();
        Optional<HasMetadata> ours =
                found.filter(route -> route.getMetadata().getLabels().entrySet().containsAll(labels().entrySet()));
        if (wanted.isEmpty()) {
            ours.ifPresent(namespace::delete);
            return status(
                    ours.isPresent()
                                    && namespace
                                            .get(ObjectKind.HTTP_ROUTE, name())
                                            .isPresent()
                            ? new Problem(
                                    "Its HTTPRoute is still there.",
                                    "Paddock keeps trying; look for a finalizer on it.")
                            : null);
        }
        if (found.isPresent() && ours.isEmpty()) {
            return status(new Problem(
                    "The HTTPRoute " + name() + " is not this workspace's, and Paddock never touches it.",
                    "Remove this endpoint, and create it under another name."));
        }
        Map<String, Object> spec = spec(wanted);
        if (ours.isEmpty()) {
            namespace.create(new GenericKubernetesResourceBuilder()
                    .withApiVersion(ObjectKind.HTTP_ROUTE.apiVersion())
                    .withKind(ObjectKind.HTTP_ROUTE.title())
                    .withNewMetadata()
                    .withName(name())
                    .withNamespace(namespace.name())
                    .withLabels(labels())
                    .endMetadata()
                    .addToAdditionalProperties("spec", spec)
                    .build());
        } else if (Manifests.tree(ours.get()).path("spec").equals(Manifests.tree(spec))) {
            return status(objection(ours.get()));
        } else {
            namespace.merge(
                    ours.get(),
                    Map.of(
                            "metadata",
                            Map.of("resourceVersion", ours.get().getMetadata().getResourceVersion()),
                            "spec",
                            spec));
        }
        return status(unaccepted());
    }

    /** With the fields that the cluster would fill in, so that a route which needs no change can be told by comparing. */
    private Map<String, Object> spec(Map<String, Integer> weights) {
        String[] gateway = connection
                .settings()
                .optional(field())
                .orElseThrow(() -> StageException.blocked(
                        "The target names no such Gateway.",
                        "Set " + connection.settings().describe(field()) + "."))
                .split("/", 2);
        return Map.of(
                "parentRefs",
                List.of(Map.of(
                        "group",
                        ObjectKind.HTTP_ROUTE.group(),
                        "kind",
                        "Gateway",
                        "namespace",
                        gateway.length == 2
                                ? gateway[0]
                                : connection.namespace().name(),
                        "name",
                        gateway[gateway.length - 1])),
                "rules",
                List.of(Map.of(
                        "matches",
                        List.of(Map.of("path", Map.of("type", "PathPrefix", "value", path()))),
                        "filters",
                        List.of(Map.of(
                                "type",
                                "URLRewrite",
                                "urlRewrite",
                                Map.of("path", Map.of("type", "ReplacePrefixMatch", "replacePrefixMatch", "/v1")))),
                        "backendRefs",
                        new TreeMap<>(weights)
                                .entrySet().stream()
                                        .map(server -> Map.of(
                                                "group",
                                                "",
                                                "kind",
                                                "Service",
                                                "name",
                                                servers.serviceName(server.getKey()),
                                                "port",
                                                80,
                                                "weight",
                                                server.getValue()))
                                        .toList())));
    }

    private @Nullable Problem objection(HasMetadata route) {
        List<JsonNode> conditions = Manifests.tree(route)
                .at("/status/parents")
                .valueStream()
                .flatMap(parent -> parent.path("conditions").valueStream())
                .filter(condition -> condition.path("observedGeneration").asLong()
                                == route.getMetadata().getGeneration()
                        && List.of("Accepted", "ResolvedRefs")
                                .contains(condition.path("type").asText()))
                .toList();
        return conditions.isEmpty()
                ? unaccepted()
                : conditions.stream()
                        .filter(condition -> !condition.path("status").asText().equals("True"))
                        .findFirst()
                        .map(condition -> new Problem(
                                "The gateway refuses its route: "
                                        + Sentences.of(
                                                condition.path("reason").asText() + " "
                                                        + condition
                                                                .path("message")
                                                                .asText(),
                                                300),
                                "Check that the Gateway allows routes from "
                                        + connection.namespace().name() + "."))
                        .orElse(null);
    }

    private Problem unaccepted() {
        return new Problem(
                "No gateway has accepted the route as it now is.",
                "That takes a moment. If it lasts, check "
                        + connection.settings().describe(field()) + ".");
    }

    private Cluster.RouteStatus status(@Nullable Problem problem) {
        return new Cluster.RouteStatus(path(), problem);
    }

    private TargetField field() {
        return isPublic ? TargetField.PUBLIC_GATEWAY : TargetField.GATEWAY;
    }

    private Map<String, String> labels() {
        return Map.of(Ownership.WORKSPACE, connection.ownership().workspace(), LABEL, endpoint);
    }

    /** KServe names its own routes after servers, whose names end in a version. */
    private String name() {
        return endpoint + "-endpoint";
    }

    /** Namespaces may share a gateway. */
    private String path() {
        return "/" + connection.namespace().name() + "/" + endpoint + "/v1";
    }
}
