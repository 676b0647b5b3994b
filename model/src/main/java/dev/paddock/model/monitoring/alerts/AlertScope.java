package dev.paddock.model.monitoring.alerts;

import dev.paddock.model.deployment.DeploymentKey;
import java.util.Optional;

/**
 * What an alert, a silence or a setting is about.
 *
 * @param path a {@link DeploymentKey#path}, or empty for the target
 */
public record AlertScope(String target, String path) {
    public static AlertScope of(String target) {
        return new AlertScope(target, "");
    }

    public static AlertScope of(DeploymentKey key) {
        return new AlertScope(key.target(), key.path());
    }

    public Optional<DeploymentKey> deployment() {
        return path.isEmpty() ? Optional.empty() : Optional.of(DeploymentKey.parse(target, path));
    }

    public String name() {
        return deployment().map(DeploymentKey::name).orElse(target);
    }

    /** A target covers its deployments. */
    public boolean covers(AlertScope other) {
        return target.equals(other.target) && (path.isEmpty() || path.equals(other.path));
    }

    @Override
    public String toString() {
        return path.isEmpty() ? target : name() + " on " + target;
    }
}
