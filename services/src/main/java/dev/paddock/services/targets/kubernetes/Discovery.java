package dev.paddock.services.targets.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.targets.Proposal;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.io.Json;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import io.fabric8.kubernetes.api.model.Secret;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;

/** Proposes a target's settings from what its cluster shows. What the target has set already is taken as given. */
final class Discovery {
    private static final Set<Integer> HIDDEN =
            Set.of(HttpURLConnection.HTTP_FORBIDDEN, HttpURLConnection.HTTP_NOT_FOUND);
    private static final Pattern SYSTEM_NAMESPACE = Pattern.compile(
            "default|kserve|cert-manager|gpu-operator|(kube|openshift|knative|gke|gmp)(-.*)?|.*-system");
    private static final int MAX_NAMESPACES = 50;

    private final ClusterConnection connection;
    private final List<Proposal.Setting> found = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    Discovery(ClusterConnection connection) {
        this.connection = connection;
    }

    Proposal propose() {
        // This throws for a cluster that is out of reach, before anything is taken for absent.
        new Permission("list", "", "pods", null).grantedBy(connection.api());
        Optional<String> namespace =
                connection.settings().optional(TargetField.NAMESPACE).or(this::namespace);
        serving(namespace.orElse("default"));
        GpuSurvey.nodes(connection)
                .map(nodes -> new GpuDiscovery(connection.settings(), nodes).propose())
                .ifPresentOrElse(
                        gpus -> {
                            found.addAll(gpus.settings());
                            notes.addAll(gpus.notes());
                        },
                        () -> notes.add(
                                "Nodes may not be listed, so set gpu_type, gpu_memory_gb and tolerations yourself."));
        return new Proposal(found, notes);
    }

    private Optional<String> namespace() {
        List<String> names =
                connection
                        .api()
                        .unless(HIDDEN, client -> client.namespaces().list().getItems())
                        .orElse(List.of())
                        .stream()
                        .map(namespace -> namespace.getMetadata().getName())
                        .filter(SYSTEM_NAMESPACE.asMatchPredicate().negate())
                        .limit(MAX_NAMESPACES)
                        .toList();
        String secret = connection.settings().text(TargetField.CREDENTIALS_SECRET);
        List<String> prepared = names.stream()
                .gather(Gatherers.mapConcurrent(
                        8,
                        name -> connection
                                .api()
                                .<Secret>unless(
                                        HIDDEN,
                                        client -> client.secrets()
                                                .inNamespace(name)
                                                .withName(secret)
                                                .get())
                                .map(_ -> name)))
                .flatMap(Optional::stream)
                .toList();
        List<String> likely = prepared.isEmpty() ? names : prepared;
        if (likely.size() != 1) {
            notes.add("The context names no namespace."
                    + (likely.isEmpty() ? "" : " Choose from: " + String.join(", ", likely) + "."));
            return Optional.empty();
        }
        found.add(new Proposal.Setting(
                TargetField.NAMESPACE,
                likely.getFirst(),
                prepared.isEmpty()
                        ? "It is the only one that is not the cluster's own."
                        : "It alone has the Secret " + secret + "."));
        return Optional.of(likely.getFirst());
    }

    private void serving(String namespace) {
        if (!hasGroup(ObjectKind.INFERENCE_SERVICE.group())) {
            found.add(new Proposal.Setting(TargetField.SERVING, "deployment", "KServe is not installed."));
            return;
        }
        found.add(new Proposal.Setting(TargetField.SERVING, "kserve", "KServe is installed."));
        // Its webhook writes its default mode into a service that names none, unless that mode is Knative.
        Optional<JsonNode> plain = dryRun(namespace, Map.of());
        if (plain.isEmpty()) {
            notes.add("KServe may not be tried in " + namespace
                    + ", so its mode is unknown. Standard works from KServe 0.16.");
            return;
        }
        boolean byDefault = !plain.get().at("/metadata/annotations").has(ServerManifest.MODE);
        boolean knative = byDefault && hasGroup("serving.knative.dev");
        // The release that renamed the modes also added this field.
        boolean renamed = dryRun(namespace, Map.of("storageUris", List.of(Map.of("uri", "s3://none/none"))))
                .isPresent();
        found.add(new Proposal.Setting(
                TargetField.KSERVE_MODE,
                knative ? (renamed ? "Knative" : "Serverless") : (renamed ? "Standard" : "RawDeployment"),
                byDefault && !knative
                        ? "KServe's default here is Knative, which is not installed."
                        : "It is KServe's default here."));
    }

    private boolean hasGroup(String group) {
        return connection.api().call(client -> client.getApiGroup(group) != null);
    }

    /** The service as it would be stored; empty if it is refused. */
    private Optional<JsonNode> dryRun(String namespace, Map<String, ?> fields) {
        var predictor = new HashMap<String, Object>(fields);
        predictor.put("containers", List.of(Map.of("name", "kserve-container", "image", "none")));
        String service = Json.write(Map.of(
                "apiVersion", ObjectKind.INFERENCE_SERVICE.apiVersion(),
                "kind", ObjectKind.INFERENCE_SERVICE.title(),
                "metadata", Map.of("name", "paddock-discovery"),
                "spec", Map.of("predictor", predictor)));
        return connection
                .api()
                .<String>unless(
                        Set.of(400, 403, 404, 422),
                        client -> client.raw(
                                ObjectKind.INFERENCE_SERVICE.path(namespace) + "?fieldValidation=Strict&dryRun=All",
                                "POST",
                                service))
                .map(json -> Json.read(json, JsonNode.class));
    }
}
