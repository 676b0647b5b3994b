package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.targets.kubernetes.s3.Bucket;
import dev.paddock.services.targets.kubernetes.s3.S3Keys;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.List;
import java.util.UUID;

/** The doctor's checks that Paddock and its pods can use the bucket. */
record StorageChecks(ClusterConnection connection, Bucket bucket) {

    Check credentialsSecret(String name) {
        ClusterSettings settings = connection.settings();
        String secretName = settings.text(TargetField.CREDENTIALS_SECRET);
        if (settings.credentialsSecret().isEmpty()) {
            return Check.ok(name, "There is none, so pods rely on their account's role.");
        }
        if (!new Permission("get", "", "secrets", secretName).grantedBy(connection.api())) {
            return Check.warning(
                    name,
                    "The Secret " + secretName + " may not be read, so it was not checked.",
                    "Compare it with docs/cluster.md.");
        }
        Secret secret = connection.secret(TargetField.CREDENTIALS_SECRET);
        if (!secret.getData().keySet().containsAll(List.of(S3Keys.ID, S3Keys.SECRET))) {
            return Check.failed(
                    name,
                    "The Secret " + secretName + " lacks a key.",
                    "It needs " + S3Keys.ID + " and " + S3Keys.SECRET + ".");
        }
        return Check.ok(name, "The Secret " + secretName + " holds both keys.");
    }

    Check roundTrip(String name) {
        boolean created = bucket.createIfMissing();
        String folder = connection.ownership().folder("doctor-" + UUID.randomUUID());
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
                        + bucket.url(connection.ownership().folder()) + ".");
    }
}
