package dev.paddock.services.targets.kubernetes.client;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.services.io.Pause;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.URLUtils;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Reads containers' logs by asking again and again, since a followed stream can go silent while it stays open. */
public record ContainerLogs(Api api) {
    private static final int LAST_LINES = 200;

    /** Not started, or gone. */
    private static final Set<Integer> NO_LOG =
            Set.of(HttpURLConnection.HTTP_BAD_REQUEST, HttpURLConnection.HTTP_NOT_FOUND);

    /** What follows {@code from}: after a restart, first the rest of what the previous container printed. */
    public LogPage after(Pod pod, ContainerStatus container, LogPosition from) {
        String since = from.second() == 0 ? "" : "&sinceTime=" + Instant.ofEpochSecond(from.second());
        LogPage current = read(pod, container, since, from, !Pods.running(container));
        if (current.refused() || (current.continuous() && from.lines() > 0)) {
            return current;
        }
        if (from.lines() == 0 && requireNonNullElse(container.getRestartCount(), 0) == 0) {
            return current;
        }
        LogPage previous = read(pod, container, since + "&previous=true", from, true);
        if (previous.refused()) {
            return previous;
        }
        if (!previous.lines().isEmpty()) {
            return new LogPage(previous.lines(), previous.next(), previous.continuous(), true);
        }
        return new LogPage(current.lines(), current.next(), from.lines() == 0 || previous.continuous(), current.more());
    }

    /** One page from a position on, of the container before the last restart and of the present one; or else the present one's last lines. */
    public List<LogPage.Line> acrossRestart(Pod pod, ContainerStatus container, LogPosition from) {
        List<LogPage.Line> since = Stream.of(true, false)
                .filter(previous -> !previous
                        || (requireNonNullElse(container.getRestartCount(), 0) > 0 && Pods.running(container)))
                .flatMap(previous -> read(
                        pod,
                        container,
                        "&sinceTime=" + Instant.ofEpochSecond(from.second()) + "&previous=" + previous,
                        from,
                        true)
                        .lines()
                        .stream())
                .toList();
        return since.isEmpty()
                ? read(pod, container, "&tailLines=" + LAST_LINES, LogPosition.START, true)
                        .lines()
                : since;
    }

    /** @param previous whether to read the container before the last restart */
    public List<String> tail(Pod pod, ContainerStatus container, boolean previous, int lines) {
        return read(
                        pod,
                        container,
                        "&tailLines=" + lines + "&previous=" + previous,
                        LogPosition.START,
                        previous || !Pods.running(container))
                .lines()
                .stream()
                .map(LogPage.Line::text)
                .toList();
    }

    private LogPage read(Pod pod, ContainerStatus container, String query, LogPosition from, boolean ended) {
        String path = ObjectKind.POD.path(api.namespace()) + "/"
                + pod.getMetadata().getName() + "/log?timestamps=true&container=" + container.getName() + query;
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                return api.unless(NO_LOG, client -> fetch(client, path, from, ended))
                        .orElse(LogPage.none(from, false));
            } catch (StageException e) {
                if (!(e.outcome() instanceof Outcome.Waiting)) {
                    throw e;
                }
                // If the cluster itself answers, it is the pod's node that does not, and a teardown must get past that.
                api.ping();
            }
        }
        return LogPage.none(from, true);
    }

    private static LogPage fetch(KubernetesClient client, String path, LogPosition from, boolean ended) {
        var http = client.getHttpClient();
        var request = http.newHttpRequestBuilder()
                .uri(URLUtils.join(client.getMasterUrl().toString(), path))
                .timeout(10, TimeUnit.SECONDS)
                .build();
        try {
            var response = http.sendAsync(request, InputStream.class).get();
            try (InputStream body = response.body()) {
                if (!response.isSuccessful()) {
                    throw new KubernetesClientException(
                            "reading a pod's log gave HTTP " + response.code(), response.code(), null);
                }
                return LogPage.read(body, from, ended);
            }
        } catch (IOException | ExecutionException e) {
            throw new KubernetesClientException("A log could not be read", e);
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        }
    }
}
