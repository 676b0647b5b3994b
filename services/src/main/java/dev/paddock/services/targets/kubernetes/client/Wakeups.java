package dev.paddock.services.targets.kubernetes.client;

import dev.paddock.model.engine.StageException;
import dev.paddock.services.io.Pause;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Wakes those who wait for pods or jobs to change. A watch can go silent without an error, so it only shortens the
 * wait: everyone looks again after two seconds anyway, and nothing is ever read from the watch itself.
 */
public final class Wakeups {
    private static final Duration BACKSTOP = Duration.ofSeconds(2);
    /** Keeps a busy namespace from turning the wait into a spin. */
    private static final Duration SHORTEST = Duration.ofMillis(300);

    private final Api api;
    private final Map<String, String> labels;
    private final Set<ObjectKind> watched = ConcurrentHashMap.newKeySet();
    private final Set<CountDownLatch> waiters = ConcurrentHashMap.newKeySet();

    /** The watches end when {@code api} is closed. */
    public Wakeups(Api api, Map<String, String> labels) {
        this.api = api;
        this.labels = labels;
    }

    public void await() {
        var changed = new CountDownLatch(1);
        waiters.add(changed);
        try {
            Stream.of(ObjectKind.POD, ObjectKind.JOB)
                    .filter(watched::add)
                    .forEach(kind -> Thread.startVirtualThread(() -> watch(kind)));
            Pause.of(SHORTEST);
            var _ = changed.await(BACKSTOP.minus(SHORTEST).toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        } finally {
            waiters.remove(changed);
        }
    }

    private void watch(ObjectKind kind) {
        try {
            api.call(client -> {
                // From a stated version, because a cluster with an older etcd refuses a watch that has none.
                var objects = kind.in(client).withLabels(labels);
                String version = objects.list(
                                new ListOptionsBuilder().withLimit(1L).build())
                        .getMetadata()
                        .getResourceVersion();
                return objects.watch(
                        new ListOptionsBuilder().withResourceVersion(version).build(), watcher(kind));
            });
        } catch (StageException e) {
            // The next look meets the same obstacle and reports it, and the next wait tries again.
            watched.remove(kind);
        }
    }

    private <T> Watcher<T> watcher(ObjectKind kind) {
        return new Watcher<>() {
            @Override
            public void eventReceived(Watcher.Action action, T object) {
                waiters.forEach(CountDownLatch::countDown);
            }

            @Override
            public void onClose(WatcherException cause) {
                onClose();
            }

            @Override
            public void onClose() {
                watched.remove(kind);
            }
        };
    }
}
