package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.services.io.Pause;
import dev.paddock.services.targets.kubernetes.client.Api;
import dev.paddock.services.targets.kubernetes.client.Informer;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import dev.paddock.services.targets.kubernetes.client.Times;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What the cluster has last said of this workspace's jobs and servers. Any number may read it and wait on it at no cost in calls. */
final class WorkloadCache implements AutoCloseable {
    /** Time alone changes a diagnosis, and no informer reports a line of output. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);
    /** Keeps a busy workload from turning the wait into a spin. */
    private static final Duration SHORTEST_WAIT = Duration.ofMillis(300);

    private final Map<ObjectKind, Informer> informers = new EnumMap<>(ObjectKind.class);
    private final Informer events;
    private final Map<String, CountDownLatch> awaited = new ConcurrentHashMap<>();

    WorkloadCache(Api api, Ownership ownership, InstantSource clock) {
        for (ObjectKind kind :
                List.of(ObjectKind.JOB, ObjectKind.INFERENCE_SERVICE, ObjectKind.DEPLOYMENT, ObjectKind.POD)) {
            informers.put(
                    kind,
                    new Informer(
                            api,
                            kind,
                            ownership.selector(),
                            object -> ownership.workloadOf(object).orElse(""),
                            this::wake,
                            clock));
        }
        events = new Informer(
                api,
                ObjectKind.EVENT,
                Map.of(),
                event -> requireNonNullElse(((Event) event).getInvolvedObject().getUid(), ""),
                _ -> {},
                clock);
    }

    /** None for a Service, which says nothing about a server's state and is not watched. */
    List<? extends HasMetadata> of(ObjectKind kind, String workload) {
        Informer informer = informers.get(kind);
        return informer == null ? List.of() : informer.get(workload);
    }

    /** The oldest first. */
    List<Event> eventsAbout(Stream<? extends HasMetadata> objects) {
        return objects.map(object -> object.getMetadata().getUid())
                .distinct()
                .flatMap(uid -> events.get(uid).stream())
                .map(Event.class::cast)
                .sorted(Comparator.comparing(Times::of))
                .toList();
    }

    void awaitChange(String workload) {
        CountDownLatch changed = awaited.computeIfAbsent(workload, _ -> new CountDownLatch(1));
        try {
            Pause.of(SHORTEST_WAIT);
            var _ = changed.await(LONGEST_WAIT.minus(SHORTEST_WAIT).toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw Pause.cancelled();
        } finally {
            awaited.remove(workload, changed);
        }
    }

    @Override
    public void close() {
        informers.values().forEach(Informer::close);
        events.close();
    }

    private void wake(String workload) {
        Optional.ofNullable(awaited.remove(workload)).ifPresent(CountDownLatch::countDown);
    }
}
