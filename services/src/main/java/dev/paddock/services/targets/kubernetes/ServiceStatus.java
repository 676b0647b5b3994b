package dev.paddock.services.targets.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Reads the status of an InferenceService or a Deployment, all of which may be missing. */
final class ServiceStatus {
    private ServiceStatus() {}

    /** Whether KServe was left free to give it an address outside the cluster. */
    static boolean isPublic(HasMetadata service) {
        return ObjectKind.of(service) == ObjectKind.INFERENCE_SERVICE
                && !ServerManifest.PRIVATE.equals(
                        service.getMetadata().getLabels().get(ServerManifest.VISIBILITY));
    }

    /** Whether {@link #url} is final. KServe publishes its addresses some time after the pods answer. */
    static boolean urlSettled(HasMetadata service) {
        boolean knative = List.of("Knative", "Serverless")
                .contains(service.getMetadata().getAnnotations().getOrDefault(ServerManifest.MODE, ""));
        return !(isPublic(service) || knative) || status(service).hasNonNull("url");
    }

    /** KServe's reasons for not creating the service's parts. */
    static List<String> complaints(HasMetadata service) {
        return conditions(service)
                .filter(condition -> condition.path("reason").asText().equals("ReconcileFailed"))
                .map(condition -> condition.path("message").asText())
                .toList();
    }

    /** The outside address if it has a real one, and otherwise the one inside the cluster. */
    static String url(HasMetadata service) {
        JsonNode status = status(service);
        String host = service.getMetadata().getName()
                + (ObjectKind.of(service) == ObjectKind.INFERENCE_SERVICE ? "-predictor" : "");
        // A private service's url still names an outside host, at which nothing answers.
        return Stream.of("/url", "/components/predictor/url", "/address/url")
                .filter(path -> isPublic(service) || path.equals("/address/url"))
                .flatMap(path -> Stream.ofNullable(HttpUrl.parse(status.at(path).asText())))
                // That is KServe's default domain, which leads nowhere.
                .filter(url -> !url.host().endsWith(".example.com"))
                .map(url -> url.toString().replaceFirst("/$", ""))
                .findFirst()
                .orElse("http://" + host + "." + service.getMetadata().getNamespace() + ".svc.cluster.local");
    }

    private static Stream<JsonNode> conditions(HasMetadata service) {
        return status(service).path("conditions").valueStream();
    }

    private static JsonNode status(HasMetadata service) {
        return Manifests.tree(service).path("status");
    }
}
