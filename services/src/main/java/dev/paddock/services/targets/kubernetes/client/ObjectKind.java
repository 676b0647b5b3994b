package dev.paddock.services.targets.kubernetes.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.stream.Stream;

/** The kinds of object that Paddock creates, watches or removes. */
public enum ObjectKind {
    JOB("Job", "batch", "v1", "jobs"),
    INFERENCE_SERVICE("InferenceService", "serving.kserve.io", "v1beta1", "inferenceservices"),
    LLM_INFERENCE_SERVICE("LLMInferenceService", "serving.kserve.io", "v1alpha1", "llminferenceservices"),
    DEPLOYMENT("Deployment", "apps", "v1", "deployments"),
    SERVICE("Service", "", "v1", "services"),
    HTTP_ROUTE("HTTPRoute", "gateway.networking.k8s.io", "v1", "httproutes"),
    POD("Pod", "", "v1", "pods"),
    EVENT("Event", "", "v1", "events");

    private final String title;
    private final String group;
    private final String version;
    private final String plural;

    ObjectKind(String title, String group, String version, String plural) {
        this.title = title;
        this.group = group;
        this.version = version;
        this.plural = plural;
    }

    public static ObjectKind of(HasMetadata object) {
        return Stream.of(values())
                .filter(kind -> kind.title.equals(object.getKind()))
                .findFirst()
                .orElseThrow();
    }

    public String title() {
        return title;
    }

    public String group() {
        return group;
    }

    public String plural() {
        return plural;
    }

    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    public String path(String namespace) {
        return path(group, version, namespace, plural);
    }

    static String path(String group, String version, String namespace, String plural) {
        return (group.isEmpty() ? "/api/" : "/apis/" + group + "/") + version + "/namespaces/" + namespace + "/"
                + plural;
    }

    MixedOperation<
                    ? extends HasMetadata,
                    ? extends KubernetesResourceList<? extends HasMetadata>,
                    ? extends Resource<? extends HasMetadata>>
            in(KubernetesClient client) {
        return switch (this) {
            case JOB -> client.batch().v1().jobs();
            case DEPLOYMENT -> client.apps().deployments();
            case SERVICE -> client.services();
            case POD -> client.pods();
            case EVENT -> client.v1().events();
            case INFERENCE_SERVICE, LLM_INFERENCE_SERVICE, HTTP_ROUTE ->
                client.genericKubernetesResources(new ResourceDefinitionContext.Builder()
                        .withGroup(group)
                        .withVersion(version)
                        .withKind(title)
                        .withPlural(plural)
                        .withNamespaced(true)
                        .build());
        };
    }
}
