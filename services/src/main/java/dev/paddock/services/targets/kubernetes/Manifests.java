package dev.paddock.services.targets.kubernetes;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.deployment.Size;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.io.Json;
import dev.paddock.services.targets.kubernetes.client.PodPatch;
import dev.paddock.services.targets.kubernetes.s3.S3Keys;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.TolerationBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The parts that job and server manifests share. They are built as objects, so no user's text is ever parsed as YAML. */
record Manifests(ClusterSettings settings, Ownership ownership) {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    /** What a pod needs of its node's disk when its scratch is elsewhere, for logs and caches. */
    private static final long NODE_DISK_MEGABYTES = 1000;

    /** Above the estimate, for what a server compiles as it starts. */
    private static final long DISK_MARGIN_MEGABYTES = 8000;

    static String yaml(List<? extends HasMetadata> objects) {
        return objects.stream().map(SERIALIZATION::asYaml).collect(joining()).replaceFirst("^---\n", "");
    }

    static JsonNode tree(Object object) {
        return SERIALIZATION.convertValue(object, JsonNode.class);
    }

    /** The kubelet would replace $(NAME) in a value or an argument, perhaps with a credential. */
    static String literal(String text) {
        return text.replace("$", "$$");
    }

    static EnvVar variable(String name, String value) {
        return new EnvVarBuilder().withName(name).withValue(literal(value)).build();
    }

    /** On the node's disk, or from the storage class if the target has one and the pod needs more than a little. */
    Volume scratch(String name, Size size) {
        var volume = new VolumeBuilder().withName(name);
        if (!claimsVolume(size)) {
            return volume.withNewEmptyDir().endEmptyDir().build();
        }
        // A tenth more for the file system's own needs.
        var storage = new Quantity(Math.ceilDiv(size.diskMegabytes() * 11, 10_000) + "Gi");
        return volume.withNewEphemeral()
                .withNewVolumeClaimTemplate()
                .withNewSpec()
                .withAccessModes("ReadWriteOnce")
                .withStorageClassName(settings.text(TargetField.SCRATCH_STORAGE_CLASS))
                .withNewResources()
                .addToRequests("storage", storage)
                .endResources()
                .endSpec()
                .endVolumeClaimTemplate()
                .endEphemeral()
                .build();
    }

    PodSecurity security() {
        return new PodSecurity(settings);
    }

    private boolean claimsVolume(Size size) {
        return size.diskMegabytes() > NODE_DISK_MEGABYTES
                && settings.optional(TargetField.SCRATCH_STORAGE_CLASS).isPresent();
    }

    static VolumeMount mount(String volume, String path) {
        return new VolumeMountBuilder().withName(volume).withMountPath(path).build();
    }

    ObjectMeta metadata(String name, String workload, Map<String, String> annotations) {
        return new ObjectMetaBuilder()
                .withName(name)
                .withNamespace(settings.text(TargetField.NAMESPACE))
                .withLabels(ownership.labels(workload))
                .withAnnotations(new TreeMap<>(annotations))
                .build();
    }

    PodTemplateSpec template(String workload, PodSpec pod, PodPatch.Scope scope) {
        PodTemplateSpec template = new PodTemplateSpecBuilder()
                .withNewMetadata()
                .withLabels(ownership.labels(workload))
                .endMetadata()
                .withSpec(pod)
                .build();
        return PodPatch.parse(settings.text(TargetField.POD_PATCH)).applyTo(template, scope);
    }

    PodSpecBuilder pod(Size size) {
        return new PodSpecBuilder()
                // A Service named vllm would otherwise set VLLM_PORT to an address, on which vLLM crashes.
                .withEnableServiceLinks(false)
                .withAutomountServiceAccountToken(false)
                .withSecurityContext(claimsVolume(size) ? security().forVolume() : null)
                .withServiceAccountName(
                        settings.optional(TargetField.SERVICE_ACCOUNT).orElse(null))
                .withImagePullSecrets(
                        settings.optional(TargetField.IMAGE_PULL_SECRET).map(LocalObjectReference::new).stream()
                                .toList())
                .withNodeSelector(settings.nodeSelector(size.gpus() > 0))
                .withTolerations(settings.tolerations().stream()
                        .map(taint -> new TolerationBuilder()
                                .withKey(taint.key())
                                .withOperator(taint.value() == null ? "Exists" : "Equal")
                                .withValue(taint.value())
                                .withEffect(taint.effect())
                                .build())
                        .toList());
    }

    /** Every request has a limit, because KServe or a LimitRange would fill in a missing one with a default far below it. */
    ContainerBuilder container(String name, String image, Size size) {
        var limits = new TreeMap<>(Map.of(
                "cpu",
                new Quantity(String.valueOf(size.cpus())),
                "memory",
                new Quantity(size.memoryMegabytes() + "M")));
        if (size.gpus() > 0) {
            limits.put(settings.text(TargetField.GPU_RESOURCE), new Quantity(String.valueOf(size.gpus())));
        }
        var requests = new TreeMap<>(limits);
        long disk = claimsVolume(size) ? NODE_DISK_MEGABYTES : size.diskMegabytes();
        requests.put("ephemeral-storage", new Quantity(disk + "M"));
        limits.put("ephemeral-storage", new Quantity(disk + Math.max(disk / 2, DISK_MARGIN_MEGABYTES) + "M"));
        if (size.gpus() == 0) {
            // A pod that holds no GPU can afford to share its CPUs.
            requests.put("cpu", new Quantity(size.cpus() * 250 + "m"));
        }
        return new ContainerBuilder()
                .withName(name)
                .withImage(image)
                .withNewResources()
                .withRequests(requests)
                .withLimits(limits)
                .endResources()
                .withTerminationMessagePolicy("FallbackToLogsOnError");
    }

    /** The worker, with its order and the S3 keys. Credentials appear only as references to Secrets. */
    ContainerBuilder worker(String name, String command, Size size, String weightsId, Map<String, Object> more) {
        var order = new LinkedHashMap<String, Object>();
        order.put("bucket", settings.text(TargetField.BUCKET));
        order.put("prefix", ownership.folder(weightsId));
        order.put("path_style", settings.pathStyle());
        order.putAll(more);
        ContainerBuilder worker = container(name, settings.text(TargetField.WORKER_IMAGE), size)
                .withSecurityContext(security().ofWorker())
                .withArgs(command)
                .addToEnv(
                        variable("PADDOCK_ORDER", Json.write(order)),
                        variable("AWS_DEFAULT_REGION", settings.text(TargetField.REGION)));
        settings.endpointForPods().ifPresent(endpoint -> worker.addToEnv(variable("AWS_ENDPOINT_URL", endpoint)));
        settings.credentialsSecret()
                .ifPresent(secret -> worker.addToEnv(
                        fromSecret(secret, S3Keys.ID, false),
                        fromSecret(secret, S3Keys.SECRET, false),
                        fromSecret(secret, S3Keys.SESSION, true)));
        return worker;
    }

    static EnvVar fromSecret(String secret, String key, boolean optional) {
        return new EnvVarBuilder()
                .withName(key)
                .withNewValueFrom()
                .withNewSecretKeyRef(key, secret, optional ? Boolean.TRUE : null)
                .endValueFrom()
                .build();
    }
}
