package dev.paddock.services.targets.kubernetes.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What proves a kubeconfig's user to the cluster.
 *
 * @param certificate as PEM, like its key
 */
record Credential(
        @Nullable String token,
        @Nullable String certificate,
        @Nullable String key,
        Instant expires) {
    @Override
    public String toString() {
        return "a credential until " + expires;
    }
}
