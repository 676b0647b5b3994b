package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.targets.kubernetes.client.Api;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReview;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReviewBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A right that Paddock needs or can use in its namespace. installer/rbac.yaml grants exactly these. */
record Permission(
        String verb,
        String group,
        String resource,
        @Nullable String name) {

    static final Permission PORT_FORWARD = new Permission("get", "", "pods/portforward", null);

    static List<Permission> neededOn(ClusterSettings settings) {
        var needed = new ArrayList<Permission>();
        BiConsumer<ObjectKind, String> add = (kind, verbs) -> Stream.of(verbs.split(" "))
                .forEach(verb -> needed.add(new Permission(verb, kind.group(), kind.plural(), null)));
        add.accept(ObjectKind.JOB, "create get list watch delete");
        add.accept(ObjectKind.POD, "get list watch delete");
        needed.add(new Permission("get", "", "pods/log", null));
        needed.add(new Permission("list", "", "events", null));
        if (!settings.is(TargetField.SERVING, "deployment")) {
            add.accept(ObjectKind.INFERENCE_SERVICE, "create get list patch delete");
        }
        if (settings.is(TargetField.SERVING, "kserve")) {
            add.accept(ObjectKind.DEPLOYMENT, "list");
        } else {
            add.accept(ObjectKind.DEPLOYMENT, "create get list patch delete");
            add.accept(ObjectKind.SERVICE, "create get list delete");
        }
        if (settings.optional(TargetField.GATEWAY).isPresent()
                || settings.optional(TargetField.PUBLIC_GATEWAY).isPresent()) {
            add.accept(ObjectKind.HTTP_ROUTE, "create get patch delete");
        }
        if (settings.is(TargetField.ACCESS, "port-forward")) {
            // A WebSocket opens with a GET, and newer clusters also ask for create.
            Stream.of("get", "create").forEach(verb -> needed.add(new Permission(verb, "", "pods/portforward", null)));
        }
        Stream.of(
                        settings.credentialsSecret().filter(_ -> settings.is(TargetField.S3_CREDENTIALS, "secret")),
                        settings.optional(TargetField.HUB_SECRET),
                        settings.optional(TargetField.API_KEY_SECRET))
                .flatMap(Optional::stream)
                .forEach(secret -> needed.add(new Permission("get", "", "secrets", secret)));
        return needed;
    }

    /** For a watch-only target. installer/rbac-watch.yaml grants these, and those that make watching cheaper. */
    static List<Permission> toWatch() {
        return Stream.concat(
                        Stream.of(ObjectKind.POD, ObjectKind.DEPLOYMENT, ObjectKind.EVENT)
                                .map(kind -> new Permission("list", kind.group(), kind.plural(), null)),
                        Stream.of(new Permission("get", "", "pods/log", null)))
                .toList();
    }

    /** Without these it deploys all the same, having checked less. */
    static List<Permission> usefulOn(ClusterSettings settings, boolean kserve) {
        List<Permission> needed = neededOn(settings);
        return Stream.concat(
                        Stream.of(Admission.PERMISSION),
                        KServeNames.permissions(settings).stream().filter(_ -> kserve))
                .filter(permission -> !needed.contains(permission))
                .toList();
    }

    /** Without these, a list that is repeated every few seconds takes the place of a watch. */
    static List<Permission> watches(boolean kserve) {
        return Stream.of(ObjectKind.EVENT, ObjectKind.DEPLOYMENT, ObjectKind.INFERENCE_SERVICE)
                .filter(kind -> kserve || kind != ObjectKind.INFERENCE_SERVICE)
                .map(kind -> new Permission("watch", kind.group(), kind.plural(), null))
                .toList();
    }

    boolean grantedBy(Api api) {
        String[] parts = resource.split("/", 2);
        SelfSubjectAccessReview review = new SelfSubjectAccessReviewBuilder()
                .withNewSpec()
                .withNewResourceAttributes()
                .withNamespace(api.namespace())
                .withVerb(verb)
                .withGroup(group)
                .withResource(parts[0])
                .withSubresource(parts.length > 1 ? parts[1] : null)
                .withName(name)
                .endResourceAttributes()
                .endSpec()
                .build();
        return api.call(client -> client.authorization()
                .v1()
                .selfSubjectAccessReview()
                .create(review)
                .getStatus()
                .getAllowed());
    }

    String object() {
        return name == null ? resource : resource + "/" + name;
    }
}
