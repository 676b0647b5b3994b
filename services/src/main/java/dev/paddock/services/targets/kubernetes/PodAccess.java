package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.targets.TargetField;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.targets.kubernetes.client.Tunnel;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reaches single pods, since a Service would mix their counters. */
final class PodAccess implements AutoCloseable {
    private static final Duration UNUSED = Duration.ofMinutes(2);

    private record Open(Tunnel tunnel, Instant usedAt) {}

    private final ClusterConnection connection;
    private final Map<String, Open> tunnels = new ConcurrentHashMap<>();

    PodAccess(ClusterConnection connection) {
        this.connection = connection;
    }

    String url(Pod pod, int port) {
        if (connection.settings().is(TargetField.SCRAPE, "pod-ip") || !connection.grants(Permission.PORT_FORWARD)) {
            String host = requireNonNull(Pods.status(pod).getPodIP());
            return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        }
        ObjectMeta metadata = pod.getMetadata();
        return tunnels.compute(
                        metadata.getUid() + ":" + port,
                        (_, open) -> new Open(
                                open == null
                                        ? new Tunnel(
                                                connection.api(), metadata.getNamespace(), metadata.getName(), port)
                                        : open.tunnel(),
                                connection.clock().instant()))
                .tunnel()
                .url();
    }

    void closeUnused() {
        Instant limit = connection.clock().instant().minus(UNUSED);
        tunnels.forEach((key, open) -> {
            if (open.usedAt().isBefore(limit) && tunnels.remove(key, open)) {
                open.tunnel().close();
            }
        });
    }

    @Override
    public void close() {
        tunnels.values().forEach(open -> open.tunnel().close());
    }
}
