package dev.paddock.services.cluster;

import dev.paddock.model.cluster.Check;
import dev.paddock.model.cluster.ClusterSettings;
import dev.paddock.model.cluster.TargetField;
import dev.paddock.services.s3.Bucket;
import dev.paddock.services.s3.S3Keys;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import okhttp3.HttpUrl;

/** The doctor's checks that Paddock, its jobs and KServe can all use the bucket. */
record StorageChecks(Site site, Bucket bucket) {
    private static final String ANNOTATION = "serving.kserve.io/s3-";

    Check credentialsSecret(String name) {
        ClusterSettings settings = site.settings();
        String secretName = settings.text(TargetField.CREDENTIALS_SECRET);
        if (settings.credentialsSecret().isEmpty()) {
            return settings.endpointForPods().isPresent() && site.usesKserve()
                    ? Check.warning(
                            name,
                            "With no Secret, Paddock cannot tell KServe where S3 is.",
                            "Annotate the pods' service account with " + ANNOTATION
                                    + "endpoint, or set it in KServe's own configuration.")
                    : Check.ok(name, "There is none, so pods rely on their account's role.");
        }
        if (!new Permission("get", "", "secrets", secretName).grantedBy(site.api())) {
            return Check.warning(
                    name,
                    "The Secret " + secretName + " may not be read, so it was not checked.",
                    "Compare it with docs/cluster.md.");
        }
        Secret secret = site.secret(TargetField.CREDENTIALS_SECRET);
        if (!secret.getData().keySet().containsAll(List.of(S3Keys.ID, S3Keys.SECRET))) {
            return Check.failed(
                    name,
                    "The Secret " + secretName + " lacks a key.",
                    "It needs " + S3Keys.ID + " and " + S3Keys.SECRET + ".");
        }
        if (secret.getData().containsKey(S3Keys.SESSION) && site.usesKserve()) {
            return Check.failed(
                    name,
                    "The Secret " + secretName + " holds a session token, which KServe does not pass on.",
                    "Use lasting keys or a role, or set " + settings.describe(TargetField.SERVING) + " to deployment.");
        }
        // KServe's own downloader learns where S3 is only from these annotations.
        Map<String, String> annotations = secret.getMetadata().getAnnotations();
        if (settings.is(TargetField.ADDRESSING, "virtual")
                && !"true".equals(annotations.get(ANNOTATION + "usevirtualbucket"))
                && site.usesKserve()) {
            return Check.warning(
                    name,
                    "KServe has not been told to use virtual-host addressing.",
                    annotate(secretName, "usevirtualbucket=true"));
        }
        String given = annotations.getOrDefault(ANNOTATION + "endpoint", "");
        String effective = given.contains("://")
                ? given
                : ("0".equals(annotations.get(ANNOTATION + "usehttps")) ? "http://" : "https://") + given;
        return settings.endpointForPods()
                .filter(endpoint ->
                        !Objects.equals(HttpUrl.parse(endpoint), HttpUrl.parse(effective)) && site.usesKserve())
                .map(endpoint -> Check.failed(
                        name,
                        "KServe would look for the weights " + (given.isEmpty() ? "on AWS" : "at " + effective)
                                + ", not at " + endpoint + ".",
                        annotate(secretName, "endpoint=" + endpoint)))
                .orElse(Check.ok(name, "The Secret " + secretName + " holds both keys."));
    }

    private String annotate(String secret, String annotation) {
        return "Run: kubectl -n " + site.namespace().name() + " annotate --overwrite secret " + secret + " "
                + ANNOTATION + annotation;
    }

    Check roundTrip(String name) {
        boolean created = bucket.createIfMissing();
        String folder = site.ownership().folder("doctor-" + UUID.randomUUID());
        String key = folder + "probe";
        bucket.write(key, "probe");
        boolean found = !bucket.list(folder).isEmpty() && bucket.read(key, 100).isPresent();
        bucket.delete(folder);
        if (!found || !bucket.list(folder).isEmpty()) {
            return Check.failed(
                    name,
                    "An object in " + bucket.url(folder)
                            + (found ? " is still there after its deletion." : " was written and then not found."),
                    "Check the bucket's policy and the endpoint.");
        }
        return Check.ok(
                name,
                (created ? "Created the bucket. " : "") + "Write, list, read and delete work in "
                        + bucket.url(site.ownership().folder()) + ".");
    }
}
