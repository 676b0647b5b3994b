package dev.paddock.services.targets.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.kubernetes.client.Api;
import dev.paddock.services.targets.kubernetes.client.Kubeconfig;
import dev.paddock.services.targets.kubernetes.client.Namespace;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Secret;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The connections that the parts of one cluster target share. */
record ClusterConnection(
        ClusterSettings settings,
        Ownership ownership,
        Api api,
        Namespace namespace,
        WorkloadCache cache,
        LogReadQueue logReads,
        RecentAnswers recent,
        Secrets secrets,
        InstantSource clock) {

    static ClusterConnection of(
            ClusterSettings settings,
            String workspace,
            Map<String, String> environment,
            Secrets secrets,
            InstantSource clock) {
        var ownership = new Ownership(workspace);
        var api = new Api(
                Kubeconfig.of(settings.text(TargetField.KUBECONFIG), Path.of("")),
                settings.text(TargetField.CONTEXT),
                settings.text(TargetField.NAMESPACE),
                environment,
                clock);
        return new ClusterConnection(
                settings,
                ownership,
                api,
                new Namespace(api),
                new WorkloadCache(api, ownership, clock),
                new LogReadQueue(clock),
                new RecentAnswers(clock),
                secrets,
                clock);
    }

    /** The kinds that a server may be made of, the main one first. */
    List<ObjectKind> serverKinds() {
        return switch (settings.text(TargetField.SERVING)) {
            case "kserve" -> List.of(ObjectKind.INFERENCE_SERVICE);
            case "deployment" -> List.of(ObjectKind.DEPLOYMENT, ObjectKind.SERVICE);
            default -> List.of(ObjectKind.INFERENCE_SERVICE, ObjectKind.DEPLOYMENT, ObjectKind.SERVICE);
        };
    }

    /** Whether a new server will be an InferenceService. */
    boolean usesKserve() {
        return settings.is(TargetField.SERVING, "auto")
                ? recent.get("KServe", () -> namespace.knows(ObjectKind.INFERENCE_SERVICE))
                : settings.is(TargetField.SERVING, "kserve");
    }

    /** OpenShift gives each namespace its own users, and refuses a pod that names another. */
    Manifests manifests() {
        boolean openShift = settings.is(TargetField.RUN_AS, "auto") && serves("security.openshift.io");
        return new Manifests(openShift ? settings.with(TargetField.RUN_AS, "cluster") : settings, ownership);
    }

    /** For a server that may ask for another type of GPU than the target's, whose memory its nodes then tell. */
    Manifests manifestsFor(Serving serving) {
        Manifests usual = manifests();
        return gpuMemoryOf(serving)
                .map(memory ->
                        new Manifests(usual.settings().with(TargetField.GPU_MEMORY_GB, memory.toString()), ownership))
                .orElse(usual);
    }

    /** Empty unless the spec names another type than the target's, and a node says how large that is. */
    Optional<Integer> gpuMemoryOf(Serving serving) {
        return Optional.ofNullable(serving.gpuType())
                .filter(type -> !settings.is(TargetField.GPU_TYPE, type))
                .flatMap(type -> nodes().stream()
                        .flatMap(List::stream)
                        .filter(node -> type.equals(Nodes.labels(node).get(settings.text(TargetField.GPU_LABEL))))
                        .flatMap(node -> Nodes.gpuMemoryGb(node).stream())
                        .filter(memory -> memory > 0)
                        .min(Comparator.naturalOrder()));
    }

    /** Whether the cluster has this API group. */
    boolean serves(String group) {
        return group.isEmpty()
                || recent.get("group " + group, () -> api.call(client -> client.getApiGroup(group) != null));
    }

    boolean grants(Permission permission) {
        return recent.get(permission, () -> permission.grantedBy(api));
    }

    /** Empty if they may not be listed. */
    Optional<List<Node>> nodes() {
        return recent.get("nodes", () -> GpuSurvey.nodes(this));
    }

    /** The Secret that a setting names. */
    Secret secret(TargetField field) {
        String name = settings.text(field);
        return namespace
                .secret(name)
                .orElseThrow(() -> StageException.blocked(
                        "There is no Secret " + name + " in the namespace " + namespace.name() + ".",
                        "Create it as docs/cluster.md shows, or change " + settings.describe(field) + "."));
    }

    /** The token that jobs get; empty if the target names no Secret for one. */
    Optional<String> hubToken() {
        return credential(TargetField.HUB_SECRET, Secrets.HUB_TOKEN);
    }

    /** The value under a key of the Secret that a setting names, if it names one. */
    Optional<String> credential(TargetField field, String key) {
        return settings.optional(field).map(name -> {
            String value = values(secret(field)).getOrDefault(key, "").strip();
            if (value.isEmpty()) {
                throw StageException.blocked("The Secret " + name + " holds no " + key + ".", "Add it under that key.");
            }
            secrets.hide(value);
            return value;
        });
    }

    static Map<String, String> values(Secret secret) {
        return secret.getData().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        entry -> new String(Base64.getDecoder().decode(entry.getValue()), UTF_8)));
    }
}
