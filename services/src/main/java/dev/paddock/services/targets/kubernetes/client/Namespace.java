package dev.paddock.services.targets.kubernetes.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.engine.StageException;
import dev.paddock.services.io.Json;
import dev.paddock.services.targets.Outage;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The objects in one namespace. A kind that the cluster does not know simply has none. */
public final class Namespace {
    private static final Set<Integer> NOT_FOUND = Set.of(HttpURLConnection.HTTP_NOT_FOUND);
    private static final Set<Integer> REFUSED = Set.of(400, 403, 422);

    private final Api api;

    public Namespace(Api api) {
        this.api = api;
    }

    public String name() {
        return api.namespace();
    }

    public boolean knows(ObjectKind kind) {
        return api.unless(
                        NOT_FOUND,
                        client -> kind.in(client)
                                .list(new ListOptionsBuilder().withLimit(1L).build()))
                .isPresent();
    }

    public Optional<HasMetadata> get(ObjectKind kind, String name) {
        return api.<HasMetadata>unless(
                NOT_FOUND, client -> kind.in(client).withName(name).get());
    }

    /** Of an object of any kind. */
    public Optional<ObjectMeta> metadata(String group, String version, String plural, String name) {
        return api.<ObjectMeta>unless(
                NOT_FOUND,
                client -> Optional.ofNullable(client.raw(ObjectKind.path(group, version, name(), plural) + "/" + name))
                        .map(json -> client.getKubernetesSerialization()
                                .convertValue(Json.read(json, JsonNode.class).path("metadata"), ObjectMeta.class))
                        .orElse(null));
    }

    public List<HasMetadata> list(ObjectKind kind, Map<String, String> labels) {
        return listIfKnown(kind, labels).orElse(List.of());
    }

    Optional<List<HasMetadata>> listIfKnown(ObjectKind kind, Map<String, String> labels) {
        return api.<List<HasMetadata>>unless(
                NOT_FOUND,
                client -> List.copyOf(kind.in(client).withLabels(labels).list().getItems()));
    }

    /** Strictly, so that a field the cluster does not know is an error and is not dropped. One that exists is left. */
    public void create(HasMetadata object) {
        ObjectKind kind = ObjectKind.of(object);
        api.write(
                Set.of(HttpURLConnection.HTTP_CONFLICT),
                client ->
                        requireFound(client.raw(kind.path(name()) + "?fieldValidation=Strict", "POST", object), kind));
    }

    /** Has the cluster and its webhooks judge an object, and creates nothing. */
    public void tryOut(HasMetadata object) {
        ObjectKind kind = ObjectKind.of(object);
        api.call(client -> requireFound(
                client.raw(kind.path(name()) + "?fieldValidation=Strict&dryRun=All", "POST", object), kind));
    }

    /** Why the cluster would not admit such a pod, if it would not. Policies judge pods, and let their owners pass. */
    public Optional<String> refusalOf(PodTemplateSpec template) {
        Pod pod = new PodBuilder()
                .withNewMetadataLike(template.getMetadata())
                .withGenerateName("paddock-")
                .endMetadata()
                .withSpec(template.getSpec())
                .build();
        return api.<String>unless(Set.of(), client -> {
            try {
                requireFound(
                        client.raw(ObjectKind.POD.path(name()) + "?fieldValidation=Strict&dryRun=All", "POST", pod),
                        ObjectKind.POD);
                return null;
            } catch (KubernetesClientException e) {
                if (!REFUSED.contains(e.getCode()) || Refusals.signedOut(e)) {
                    throw e;
                }
                return Refusals.said(e).replaceFirst("^pods \"[^\"]*\" is forbidden: ", "");
            }
        });
    }

    public void merge(HasMetadata object, Map<String, ?> change) {
        api.write(
                Set.of(),
                client -> ObjectKind.of(object)
                        .in(client)
                        .withName(object.getMetadata().getName())
                        .patch(PatchContext.of(PatchType.JSON_MERGE), Json.write(change)));
    }

    /** Asks for this very object to go, with all that it owns. A later one of the same name is safe. */
    public void delete(HasMetadata object) {
        var options = new DeleteOptionsBuilder()
                .withPropagationPolicy("Background")
                .withNewPreconditions()
                .withUid(object.getMetadata().getUid())
                .endPreconditions()
                .build();
        api.write(
                Set.of(HttpURLConnection.HTTP_NOT_FOUND, HttpURLConnection.HTTP_CONFLICT),
                client -> client.raw(
                        ObjectKind.of(object).path(name()) + "/"
                                + object.getMetadata().getName(),
                        "DELETE",
                        options));
    }

    public Optional<Secret> secret(String name) {
        return api.<Secret>unless(
                NOT_FOUND, client -> client.secrets().withName(name).get());
    }

    public Optional<Secret> secretIfAllowed(String name) {
        return api.<Secret>unless(
                Set.of(HttpURLConnection.HTTP_NOT_FOUND, HttpURLConnection.HTTP_FORBIDDEN),
                client -> client.secrets().withName(name).get());
    }

    /** fabric8 gives null for a 404. */
    private String requireFound(@Nullable String answer, ObjectKind kind) {
        if (answer == null) {
            throw StageException.blocked(
                    "A " + kind.title() + " cannot be created, because the namespace " + name()
                            + switch (kind) {
                                case INFERENCE_SERVICE -> " or KServe";
                                case HTTP_ROUTE -> " or the Gateway API";
                                default -> "";
                            }
                            + " is missing.",
                    "Have it created." + Outage.KEEPS_TRYING);
        }
        return answer;
    }
}
