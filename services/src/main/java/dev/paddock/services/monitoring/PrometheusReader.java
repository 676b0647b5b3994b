package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.GpuReadings;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.Replica;
import dev.paddock.model.monitoring.ReplicaCounters;
import dev.paddock.model.monitoring.Scrape;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.services.monitoring.metrics.Prometheus;
import dev.paddock.services.targets.ObservedServer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows one deployment in a team's Prometheus, and catches up on what it stored while no engine ran. */
final class PrometheusReader {
    private static final Duration AT_FIRST = Duration.ofDays(1);
    private static final Duration AT_MOST = Duration.ofDays(15);
    private static final Duration PER_QUERY = Duration.ofHours(2);

    /** A longer absence takes several looks, so that it delays no other deployment's. */
    private static final int QUERIES_PER_LOOK = 12;

    /** A scrape bears the time of its start, and is stored when it ends. */
    private static final Duration OVERLAP = Duration.ofSeconds(20);

    private static final class Pod {
        final ReplicaCounters counters;
        Instant seenAt = Instant.EPOCH;
        MetricPoint latest = MetricPoint.empty(0);

        Pod(Instant watchedSince) {
            counters = new ReplicaCounters(watchedSince);
        }
    }

    private final Map<String, Pod> pods = new HashMap<>();
    private @Nullable Instant reached;
    private int step = MetricPoint.TICK;

    /**
     * @param stored how far the store has been filled, by anyone
     * @throws StageException if Prometheus cannot be asked
     */
    Readings read(Prometheus prometheus, ObservedServer server, @Nullable Instant stored, Instant now) {
        boolean continues = stored != null && stored.equals(reached);
        Instant from = stored == null ? now.minus(AT_FIRST) : Collections.max(List.of(stored, now.minus(AT_MOST)));
        reached = null;
        if (!continues) {
            pods.clear();
        }
        int gpus = server.instances().stream()
                .mapToInt(instance -> instance.replica().gpus())
                .max()
                .orElse(0);
        var points = new ArrayList<MetricPoint>();
        for (int query = 0; query < QUERIES_PER_LOOK && from.isBefore(now); query++) {
            var range = new TimeRange(from, Collections.min(List.of(from.plus(PER_QUERY), now)));
            // After a break, the scrapes before it are what the first ones are counted from.
            boolean resumes = !continues && query == 0;
            List<Prometheus.PodSamples> found = prometheus.ofServers(
                    server.podPattern(),
                    new TimeRange(from.minus(resumes ? ReplicaCounters.LONGEST_GAP : OVERLAP), range.to()));
            adoptInterval(found);
            found.forEach(samples -> count(samples, range.from(), resumes, gpus, points));
            if (gpus > 0) {
                prometheus
                        .ofGpus(server.podPattern(), range)
                        .forEach(samples -> samples.scrapes()
                                .tailMap(range.from(), false)
                                .forEach((at, scrape) -> GpuReadings.of(
                                                MetricPoint.floor(at.getEpochSecond(), step), scrape)
                                        .ifPresent(points::add)));
            }
            from = range.to();
        }
        reached = from;
        Instant until = from;
        pods.values()
                .removeIf(pod -> pod.seenAt.plus(ReplicaCounters.LONGEST_GAP).isBefore(until));
        return new Readings(
                server.instances().stream()
                        .map(instance -> status(instance.replica(), now))
                        .toList(),
                points,
                note(server, now),
                step,
                until);
    }

    private void count(
            Prometheus.PodSamples samples, Instant from, boolean resumes, int gpus, List<MetricPoint> points) {
        Pod pod = pods.computeIfAbsent(samples.pod(), _ -> new Pod(from));
        samples.scrapes().tailMap(pod.seenAt, false).forEach((at, values) -> {
            pod.seenAt = at;
            // One scrape for each step, where Prometheus makes more.
            if (MetricPoint.floor(at.getEpochSecond(), step)
                    > pod.counters.lastAt().getEpochSecond()) {
                Scrape.of(values).ifPresent(scrape -> {
                    pod.latest = pod.counters.next(at, scrape, step, gpus);
                    if (!resumes || at.isAfter(from)) {
                        // At the tick after its scrape, so that a range has all that was scraped since its start.
                        points.add(pod.latest.at(pod.latest.time() + MetricPoint.TICK));
                    }
                });
            }
        });
    }

    /** The step is the least multiple of a tick that holds a whole number of scrapes, so that replicas' points coincide. */
    private void adoptInterval(List<Prometheus.PodSamples> found) {
        found.stream()
                .flatMap(samples -> {
                    var times = new TreeSet<>(samples.scrapes().keySet());
                    Optional.ofNullable(pods.get(samples.pod())).ifPresent(pod -> times.add(pod.seenAt));
                    return times.stream()
                            .gather(Gatherers.windowSliding(2))
                            .map(two -> Math.round(Duration.between(two.getFirst(), two.getLast())
                                            .toMillis()
                                    / 1000.0));
                })
                .filter(seconds -> seconds > 0)
                .min(Long::compare)
                .ifPresent(interval -> step = IntStream.of(15, 30, 60, 120, 300)
                        .filter(multiple -> multiple % interval == 0)
                        .findFirst()
                        .orElse(step));
    }

    private DeploymentStatus.ReplicaStatus status(Replica replica, Instant now) {
        Optional<Pod> pod = Optional.ofNullable(pods.get(replica.name()))
                .filter(known ->
                        known.seenAt.plusSeconds(2L * step + MetricPoint.TICK).isAfter(now));
        return Readings.status(
                replica,
                null,
                pod.map(known -> known.counters.stalled()).orElse(Duration.ZERO),
                pod.map(known -> known.latest).orElse(MetricPoint.empty(0)));
    }

    private @Nullable String note(ObservedServer server, Instant now) {
        if (requireNonNull(reached).isBefore(now)) {
            return "Its metrics are still being read from Prometheus.";
        }
        return pods.isEmpty()
                        && server.instances().stream()
                                .anyMatch(instance -> instance.replica().ready())
                ? "Prometheus has no metrics of its pods. Have it scrape them, with the labels namespace and pod."
                : null;
    }
}
