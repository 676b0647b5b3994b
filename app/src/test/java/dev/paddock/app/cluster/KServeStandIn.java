package dev.paddock.app.cluster;

import dev.paddock.services.kubernetes.Pods;
import dev.paddock.services.testing.Bench;
import dev.paddock.services.threads.Repeater;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes the place of KServe's controller and pod webhook in Standard mode, for one namespace. The CRD is KServe's own
 * where that is at hand, and so is the downloader that it injects.
 */
final class KServeStandIn implements AutoCloseable {
    static final String FINALIZER = "inferenceservice.finalizers";

    private static final String CRD = "inferenceservices.serving.kserve.io";
    private static final String ANNOTATION = "serving.kserve.io/";
    private static final String MODELS = "/mnt/models";

    /** While set, the controller is down. */
    volatile boolean stopped;
    /** Whether a service's url leads to a ready pod, as an ingress would make it. */
    volatile boolean hasIngress;

    private final KubernetesClient client;
    private final Repeater loop = new Repeater("kserve", Duration.ofMillis(400), this::reconcileAll);

    KServeStandIn(KubernetesClient client) throws IOException {
        this.client = client;
        Path real = Path.of(System.getProperty("shared.data"), "kserve", "serving.kserve.io_inferenceservices.yaml");
        client.resource(Files.exists(real) ? Files.readString(real) : """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: inferenceservices.serving.kserve.io}
                spec:
                  group: serving.kserve.io
                  scope: Namespaced
                  names: {kind: InferenceService, plural: inferenceservices}
                  versions:
                    - name: v1beta1
                      served: true
                      storage: true
                      subresources: {status: {}}
                      schema:
                        openAPIV3Schema:
                          type: object
                          properties:
                            spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
                            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
                """).create();
        Bench.eventually().ignoreExceptions().until(() -> all() != null);
        loop.start();
    }

    List<GenericKubernetesResource> all() {
        return services().list().getItems();
    }

    MixedOperation<GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            services() {
        return client.genericKubernetesResources(new ResourceDefinitionContext.Builder()
                .withGroup("serving.kserve.io")
                .withVersion("v1beta1")
                .withKind("InferenceService")
                .withPlural("inferenceservices")
                .withNamespaced(true)
                .build());
    }

    @Override
    public void close() {
        stopped = false;
        client.apiextensions().v1().customResourceDefinitions().withName(CRD).delete();
        Bench.eventually()
                .until(() -> client.apiextensions()
                                .v1()
                                .customResourceDefinitions()
                                .withName(CRD)
                                .get()
                        == null);
        loop.close();
    }

    private void reconcileAll() {
        if (!stopped) {
            all().forEach(this::reconcile);
        }
    }

    private void reconcile(GenericKubernetesResource service) {
        String name = service.getMetadata().getName();
        if (service.isMarkedForDeletion() == service.hasFinalizer(FINALIZER)) {
            service.getMetadata().setFinalizers(service.isMarkedForDeletion() ? List.of() : List.of(FINALIZER));
            // Its children go by garbage collection, after the service itself is gone.
            services().resource(service).update();
        } else if (!"Standard".equals(service.getMetadata().getAnnotations().get(ANNOTATION + "deploymentMode"))) {
            client.resource(new EventBuilder()
                            .withNewMetadata()
                            .withName(name + "-rejected")
                            .endMetadata()
                            .withNewInvolvedObject()
                            .withKind(service.getKind())
                            .withNamespace(client.getNamespace())
                            .withName(name)
                            .withUid(service.getMetadata().getUid())
                            .endInvolvedObject()
                            .withType("Warning")
                            .withReason("ServerlessModeRejected")
                            .withMessage("Knative is not available")
                            .build())
                    .serverSideApply();
        } else if ((name + "-predictor-" + client.getNamespace()).length() > 63) {
            setStatus(
                    service,
                    Map.of(
                            "conditions",
                            List.of(Map.of(
                                    "type",
                                    "Ready",
                                    "status",
                                    "False",
                                    "reason",
                                    "ReconcileFailed",
                                    "message",
                                    "host label must be no more than 63 characters"))));
        } else if (!service.isMarkedForDeletion()) {
            setStatus(
                    service,
                    status(service, client.resource(deployment(service)).serverSideApply()));
        }
    }

    private Deployment deployment(GenericKubernetesResource service) {
        String name = service.getMetadata().getName();
        var predictor = new HashMap<>(service.<Map<String, Object>>get("spec", "predictor"));
        int replicas = (Integer) predictor.get("minReplicas");
        predictor.keySet().removeAll(List.of("minReplicas", "maxReplicas", "deploymentStrategy"));
        PodSpec pod = client.getKubernetesSerialization().convertValue(predictor, PodSpec.class);
        Container server = pod.getContainers().getFirst();
        EnvVar storage = server.getEnv().stream()
                .filter(variable -> variable.getName().equals("STORAGE_URI"))
                .findFirst()
                .orElseThrow();
        pod.getVolumes()
                .add(new VolumeBuilder()
                        .withName("kserve-provision-location")
                        .withNewEmptyDir()
                        .endEmptyDir()
                        .build());
        pod.getInitContainers()
                .add(initializer(
                        storage.getValue(),
                        service.getMetadata().getAnnotations().get(ANNOTATION + "storageSecretName")));
        server.getVolumeMounts()
                .add(new VolumeMountBuilder()
                        .withName("kserve-provision-location")
                        .withMountPath(MODELS)
                        .withReadOnly(true)
                        .build());
        storage.setValue(MODELS);
        var labels = new HashMap<>(service.getMetadata().getLabels());
        labels.putAll(Map.of(
                ANNOTATION + "inferenceservice", name, "component", "predictor", "app", "isvc." + name + "-predictor"));
        return new DeploymentBuilder()
                .withNewMetadata()
                .withName(name + "-predictor")
                .withLabels(labels)
                .addNewOwnerReference()
                .withApiVersion(service.getApiVersion())
                .withKind(service.getKind())
                .withName(name)
                .withUid(service.getMetadata().getUid())
                .withController(true)
                .endOwnerReference()
                .endMetadata()
                .withNewSpec()
                .withReplicas(replicas)
                .withNewSelector()
                .addToMatchLabels("app", labels.get("app"))
                .endSelector()
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels)
                .withAnnotations(service.getMetadata().getAnnotations())
                .endMetadata()
                .withSpec(pod)
                .endTemplate()
                .endSpec()
                .build();
    }

    private Container initializer(String uri, String secret) {
        String endpoint = client.secrets()
                .withName(secret)
                .get()
                .getMetadata()
                .getAnnotations()
                .get(ANNOTATION + "s3-endpoint");
        return new ContainerBuilder()
                .withName("storage-initializer")
                .withImage("localhost/storage-initializer:1")
                .withArgs(uri, MODELS)
                .addNewEnv()
                .withName("AWS_ENDPOINT_URL")
                .withValue(endpoint)
                .endEnv()
                .addNewEnv()
                .withName("AWS_EC2_METADATA_DISABLED")
                .withValue("true")
                .endEnv()
                .addNewEnvFrom()
                .withNewSecretRef()
                .withName(secret)
                .endSecretRef()
                .endEnvFrom()
                .withNewResources()
                .addToRequests("cpu", new Quantity("100m"))
                .addToLimits("memory", new Quantity("1Gi"))
                .endResources()
                .addNewVolumeMount()
                .withName("kserve-provision-location")
                .withMountPath(MODELS)
                .endVolumeMount()
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .build();
    }

    /** Ready is false while it starts, the generation is the Deployment's, and there is no address until it is ready. */
    private Map<String, Object> status(GenericKubernetesResource service, Deployment deployment) {
        String name = service.getMetadata().getName();
        List<Pod> pods = client.pods()
                .withLabel(ANNOTATION + "inferenceservice", name)
                .list()
                .getItems();
        Optional<Pod> ready = pods.stream().filter(Pods::ready).findFirst();
        boolean downloading = pods.stream()
                .anyMatch(pod ->
                        Pods.status(pod).getInitContainerStatuses().stream().anyMatch(Pods::running));
        var status = new HashMap<String, Object>();
        status.put("deploymentMode", "Standard");
        status.put("observedGeneration", deployment.getMetadata().getGeneration());
        status.put(
                "conditions",
                Stream.of("IngressReady", "PredictorReady", "Ready")
                        .map(type -> ready.isPresent()
                                ? Map.of("type", type, "status", "True")
                                : Map.of("type", type, "status", "False", "reason", "MinimumReplicasUnavailable"))
                        .toList());
        status.put(
                "modelStatus",
                Map.of(
                        "transitionStatus",
                        ready.isPresent() ? "UpToDate" : "InProgress",
                        "states",
                        Map.of(
                                "activeModelState",
                                ready.isPresent() ? "Loaded" : "",
                                "targetModelState",
                                ready.isPresent() ? "Loaded" : downloading ? "Loading" : "Pending")));
        ready.ifPresent(pod -> {
            status.put(
                    "url",
                    hasIngress
                            ? "http://" + pod.getStatus().getPodIP() + ":8080"
                            : "http://" + name + "-" + client.getNamespace() + ".example.com");
            status.put(
                    "address",
                    Map.of("url", "http://" + name + "-predictor." + client.getNamespace() + ".svc.cluster.local"));
        });
        return status;
    }

    private void setStatus(GenericKubernetesResource service, Map<String, Object> status) {
        service.setAdditionalProperty("status", status);
        services().resource(service).updateStatus();
    }
}
