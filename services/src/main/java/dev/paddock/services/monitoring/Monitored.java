package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Watch;
import dev.paddock.services.inference.ForeignServer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The record of a deployment that is, or was, monitored.
 *
 * @param goneAt null while it still is
 * @param readUntil how far its metrics have been read
 */
record Monitored(
        DeploymentKey key,
        Watch watch,
        Instant addedAt,
        @Nullable Instant goneAt,
        @Nullable DeploymentStatus status,
        @Nullable Instant readUntil) {
    /** For one that is new, or is back. What was read of it before is not read again. */
    static Monitored found(DeploymentKey key, Optional<Monitored> before, Instant now) {
        return new Monitored(
                key, Watch.FOUND, now, null, null, before.map(Monitored::goneAt).orElse(null));
    }

    /** @param url where it answers, if it has no address of its own */
    ForeignServer.Location location(String url) {
        return new ForeignServer.Location(
                requireNonNullElse(watch.url(), url),
                watch.model(),
                watch.caFile() == null ? null : Path.of(watch.caFile()));
    }
}
