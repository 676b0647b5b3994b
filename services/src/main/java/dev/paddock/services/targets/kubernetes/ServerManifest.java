package dev.paddock.services.targets.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.deployment.Size;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.sizing.GpuNode;
import dev.paddock.model.sizing.Sizer;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.runtime.ClusterRuntime;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import dev.paddock.services.targets.kubernetes.client.PodPatch;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One model server, as an InferenceService or as a Deployment and a Service. */
record ServerManifest(Manifests parts, Servers.Definition server, long weightBytes) {
    static final int PORT = 8080;

    static final String FETCH = "fetch";

    /** KServe adapts an init container of this name to Istio's network, which would otherwise cut it off. */
    static final String KSERVE_INITIALIZER = "storage-initializer";

    static final String MODE = "serving.kserve.io/deploymentMode";
    static final String VISIBILITY = "networking.kserve.io/visibility";
    static final String PRIVATE = "cluster-local";

    /** The key in the target's API key Secret. */
    static final String API_KEY = "API_KEY";

    private static final String MODELS = "/mnt/models";
    private static final int PROBE_PERIOD_SECONDS = 5;

    ServerManifest {
        Serving serving = server.spec().serving();
        ClusterSettings settings = parts.settings();
        if (serving.gpuType() != null) {
            settings = settings.with(TargetField.GPU_TYPE, serving.gpuType());
        }
        if (serving.image() != null) {
            settings = settings.with(runtimeOf(server).image(), serving.image());
        }
        parts = new Manifests(settings, parts.ownership());
    }

    /**
     * Empty on a cluster without GPUs.
     *
     * @throws StageException if it cannot fit
     */
    Optional<Sizing> sizing() {
        if (!parts.settings().hasGpus()) {
            return Optional.empty();
        }
        Footprint model = server.footprint() == null
                ? Footprint.unknown(weightBytes)
                : server.weights().plan().quantization().equals(Spec.UNQUANTIZED)
                        ? server.footprint()
                        : server.footprint().ofQuantized(weightBytes);
        Serving serving = server.spec().serving();
        return Optional.of(new Sizer(
                        model,
                        GpuNode.of(parts.settings()),
                        serving.gpus(),
                        server.capacity().contextTokens(),
                        server.spec().generationParams(),
                        runtimeOf(server).chosenArguments(serving, parts.settings()))
                .size()
                .required());
    }

    /** In the order of creation: the main object comes last, so that its presence means the others' too. */
    List<HasMetadata> build(boolean kserve) {
        return kserve ? List.of(inferenceService()) : List.of(service(), deployment());
    }

    /** The merge patch that scales an object of this kind. */
    static Map<String, ?> scaling(ObjectKind kind, int replicas) {
        return Map.of(
                "spec",
                kind == ObjectKind.DEPLOYMENT
                        ? Map.of("replicas", replicas)
                        : Map.of("predictor", Map.of("minReplicas", replicas, "maxReplicas", replicas)));
    }

    private GenericKubernetesResource inferenceService() {
        ClusterSettings settings = parts.settings();
        var annotations = new TreeMap<>(annotations());
        annotations.put(MODE, settings.text(TargetField.KSERVE_MODE));
        PodTemplateSpec pod = pod(true);
        var predictor = (ObjectNode) Manifests.tree(pod.getSpec());
        predictor.setAll((ObjectNode) Manifests.tree(pod.getMetadata()));
        predictor.put("minReplicas", server.replicas()).put("maxReplicas", server.replicas());
        if (settings.knative()) {
            annotations.put("serving.knative.dev/progress-deadline", startSeconds() + "s");
        } else {
            // KServe would add a CPU autoscaler even for a fixed number of replicas, and scale only through that.
            annotations.put("serving.kserve.io/autoscalerClass", "none");
            // A rolling update would need a second set of GPUs.
            predictor.putObject("deploymentStrategy").put("type", "Recreate");
        }
        ObjectMeta metadata = parts.metadata(name(), server.name(), annotations);
        if (!settings.servesOutside()) {
            metadata.getLabels().put(VISIBILITY, PRIVATE);
        }
        return new GenericKubernetesResourceBuilder()
                .withApiVersion(ObjectKind.INFERENCE_SERVICE.apiVersion())
                .withKind(ObjectKind.INFERENCE_SERVICE.title())
                .withMetadata(metadata)
                .addToAdditionalProperties("spec", Map.of("predictor", predictor))
                .build();
    }

    private Deployment deployment() {
        return new DeploymentBuilder()
                .withMetadata(parts.metadata(name(), server.name(), annotations()))
                .withNewSpec()
                .withReplicas(server.replicas())
                .withProgressDeadlineSeconds(startSeconds())
                .withNewStrategy()
                .withType("Recreate")
                .endStrategy()
                .withNewSelector()
                .withMatchLabels(parts.ownership().selector(server.name()))
                .endSelector()
                .withTemplate(pod(false))
                .endSpec()
                .build();
    }

    private Service service() {
        return new ServiceBuilder()
                .withMetadata(parts.metadata(name(), server.name(), Map.of()))
                .withNewSpec()
                .withSelector(parts.ownership().selector(server.name()))
                .addNewPort()
                .withName("http")
                .withPort(80)
                .withNewTargetPort(PORT)
                .endPort()
                .endSpec()
                .build();
    }

    /**
     * The worker fetches the weights under KServe too. KServe's own downloader cannot pass Pod Security, is limited to 1 GiB
     * for the whole cluster, accepts half an upload, and is told of S3 in other ways than the target's settings.
     */
    PodTemplateSpec pod(boolean kserve) {
        ClusterSettings settings = parts.settings();
        Size size = size();
        VolumeMount weights = Manifests.mount("weights", MODELS);
        Container fetch = parts.worker(
                        kserve ? KSERVE_INITIALIZER : "fetch-weights",
                        FETCH,
                        new Size(0, size.cpus(), size.memoryMegabytes(), size.diskMegabytes()),
                        server.weights().id(),
                        Map.of())
                .withImage(settings.optional(TargetField.FETCH_IMAGE).orElse(settings.text(TargetField.WORKER_IMAGE)))
                .addToEnv(Manifests.variable("PADDOCK_SCRATCH", MODELS))
                .withVolumeMounts(weights)
                .build();
        PodSpec pod = parts.pod(size)
                // Several GPUs talk through /dev/shm, whose default 64 MB is too small.
                .addNewVolume()
                .withName("shm")
                .withNewEmptyDir()
                .withMedium("Memory")
                .endEmptyDir()
                .endVolume()
                .addToVolumes(parts.scratch(weights.getName(), size))
                .withInitContainers(fetch)
                .withContainers(container(kserve ? "kserve-container" : "server")
                        .addToVolumeMounts(new VolumeMountBuilder(weights)
                                .withReadOnly(true)
                                .build())
                        .build())
                .build();
        PodTemplateSpec template = parts.template(server.name(), pod, PodPatch.Scope.SERVERS);
        // A Prometheus that goes by annotations finds it by these, unless the pod patch says otherwise.
        Map.of(
                        "prometheus.io/scrape",
                        "true",
                        "prometheus.io/port",
                        String.valueOf(PORT),
                        "prometheus.io/path",
                        "/metrics")
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(
                        entry -> template.getMetadata().getAnnotations().putIfAbsent(entry.getKey(), entry.getValue()));
        return template;
    }

    private ContainerBuilder container(String name) {
        ClusterRuntime runtime = runtimeOf(server);
        ClusterSettings settings = parts.settings();
        Size size = size();
        // Over HTTP, because llama-server opens its port long before it has loaded the model.
        Probe probe = new ProbeBuilder()
                .withNewHttpGet()
                .withPath("/" + runtime.protocol().healthPath(server.name()))
                .withNewPort(PORT)
                .endHttpGet()
                .withPeriodSeconds(PROBE_PERIOD_SECONDS)
                .withTimeoutSeconds(PROBE_PERIOD_SECONDS)
                .build();
        ContainerBuilder container = parts.security()
                .apply(parts.container(name, settings.text(runtime.image()), size), runtime)
                .addNewPort()
                .withContainerPort(PORT)
                .withProtocol("TCP")
                .endPort()
                .withStartupProbe(new ProbeBuilder(probe)
                        .withFailureThreshold(Math.ceilDiv(startSeconds(), PROBE_PERIOD_SECONDS))
                        .build())
                .withReadinessProbe(new ProbeBuilder(probe)
                        .withPeriodSeconds(2 * PROBE_PERIOD_SECONDS)
                        .build())
                .withVolumeMounts(Manifests.mount("shm", "/dev/shm"));
        ClusterRuntime.Invocation start =
                runtime.serve(server.options(MODELS, "0.0.0.0", String.valueOf(PORT)), size.gpus(), settings);
        new TreeMap<>(start.environment()).forEach((key, value) -> container.addToEnv(Manifests.variable(key, value)));
        runtime.keyVariable()
                .ifPresent(variable -> settings.optional(TargetField.API_KEY_SECRET)
                        .ifPresent(secret ->
                                container.addToEnv(new EnvVarBuilder(Manifests.fromSecret(secret, API_KEY, false))
                                        .withName(variable)
                                        .build())));
        return container
                .withCommand(start.command())
                .withArgs(start.arguments().stream().map(Manifests::literal).toList());
    }

    private Map<String, String> annotations() {
        return Map.of(
                Ownership.WEIGHTS,
                server.weights().id(),
                "paddock.dev/source",
                server.weights().plan().source());
    }

    private String name() {
        return ServerName.of(server.name(), parts.settings().text(TargetField.NAMESPACE));
    }

    private static ClusterRuntime runtimeOf(Servers.Definition server) {
        return Runtimes.named(server.runtime(), Runtimes.CLUSTER).orElseThrow();
    }

    private Size size() {
        return Size.ofServer(
                weightBytes,
                sizing().map(Sizing::gpus).orElse(0),
                runtimeOf(server).ownMegabytes(),
                parts.settings());
    }

    private int startSeconds() {
        return (int) Size.startTimeout(weightBytes, parts.settings()).toSeconds();
    }
}
