package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.MetricSample;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.GpuReadings;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.Replica;
import dev.paddock.model.monitoring.ReplicaCounters;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.alerts.AlertEvaluator;
import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.monitoring.alerts.AlertSettings;
import dev.paddock.model.monitoring.alerts.RecentTraffic;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.inference.Address;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.ServedModel;
import dev.paddock.services.inference.ServerProbe;
import dev.paddock.services.io.Pause;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.monitoring.metrics.Prometheus;
import dev.paddock.services.monitoring.metrics.Resolution;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.targets.ObservedServer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What one engine remembers of one deployment between its looks. */
final class DeploymentMonitor {
    /** @param owner null for a watched one */
    record Found(
            Monitored record,
            ObservedServer server,
            @Nullable SubmissionState owner) {
        DeploymentKey key() {
            return record.key();
        }
    }

    /**
     * @param points in the order of time
     * @param sourceFailure why Prometheus could not be asked, if it could not
     */
    record Look(
            Found found,
            DeploymentStatus status,
            List<MetricPoint> points,
            @Nullable Instant readUntil,
            @Nullable Problem sourceFailure) {}

    private final Store store;
    private final Instant since;
    private final @Nullable String url;
    private final Map<String, ReplicaScraper> scrapers = new ConcurrentHashMap<>();
    private final PrometheusReader reader = new PrometheusReader();
    private final AlertEvaluator evaluator = new AlertEvaluator();
    private @Nullable RecentTraffic traffic;
    private Map<String, Integer> restarts = Map.of();
    private Instant countedAt;
    private boolean looked;

    DeploymentMonitor(Store store, Monitored record, Instant now) {
        this.store = store;
        this.since = now;
        this.url = record.watch().url();
        this.countedAt = requireNonNullElse(record.readUntil(), Instant.EPOCH);
    }

    /**
     * @param prometheus null to ask the replicas themselves
     * @param gpuSamples DCGM's, by pod
     * @param probing whether completions may be sent at all
     */
    Look look(
            Found found,
            @Nullable Prometheus prometheus,
            Map<String, List<MetricSample>> gpuSamples,
            boolean probing,
            Instant now) {
        ObservedServer server = found.server();
        Readings readings;
        Problem failure = null;
        try {
            readings = prometheus == null || server.podPattern().isEmpty()
                    ? scrape(found, probing, now)
                    : reader.read(prometheus, server, found.record().readUntil(), now);
        } catch (StageException e) {
            failure = e.outcome().problem();
            readings = unread(server, failure.cause());
        } catch (BadInputException e) {
            readings = unread(server, String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            // One odd server must not end the look at all the others.
            Pause.checkCancelled();
            LoggerFactory.getLogger(DeploymentMonitor.class)
                    .warn("{} could not be read", found.key().path(), e);
            readings = unread(server, "It could not be read: " + e);
        }
        long tick = MetricPoint.floor(now.getEpochSecond(), readings.interval());
        var parts = new ArrayList<MetricPoint>();
        // A pod's own count also has the restarts of a server that never comes up, so it is used from the first look
        // on.
        readings.points()
                .forEach(point -> parts.add(
                        restarts.isEmpty() || point.time() < since.getEpochSecond() - MetricPoint.TICK
                                ? point
                                : point.with(Metric.RESTARTS, MetricPoint.MISSING)));
        GpuReadings.of(
                        tick,
                        server.instances().stream()
                                .flatMap(instance ->
                                        gpuSamples
                                                .getOrDefault(instance.replica().name(), List.of())
                                                .stream())
                                .toList())
                .ifPresent(parts::add);
        parts.add(MetricPoint.empty(tick)
                .with(Metric.LOOKS, 1)
                .with(Metric.DESIRED, server.desired())
                .with(Metric.RESTARTS, newRestarts(server))
                .with(
                        Metric.READY,
                        readings.replicas().stream()
                                .filter(DeploymentStatus.ReplicaStatus::answering)
                                .count()));
        // Another process's look in the same tick has its levels already, and ours would pass for more replicas'.
        if (!looked
                && found.record().status() != null
                && found.record().status().seenAt().getEpochSecond() >= tick) {
            parts.removeIf(point -> point.time() == tick && !point.has(Metric.SECONDS));
        }
        looked = true;
        List<MetricPoint> points = MetricPoint.joinReplicas(parts);
        var status = new DeploymentStatus(
                now,
                server.desired(),
                readings.replicas(),
                server.gpuType(),
                server.cause(),
                readings.note(),
                readings.interval(),
                idleSince(found.record().status(), points, now),
                server.configuration());
        // Paddock knows its own secrets, and can only guess at other people's.
        return new Look(
                found,
                found.owner() == null ? status.edited(store.secrets()::scrub) : status,
                points,
                readings.readUntil() == null ? found.record().readUntil() : readings.readUntil(),
                failure);
    }

    /** False once its name stands for another server. */
    boolean isOf(Found found) {
        return Objects.equals(url, found.record().watch().url());
    }

    /** @param tests when Paddock has sent it traffic of its own */
    Map<AlertRule, Optional<Problem>> evaluate(
            Look look, AlertSettings settings, double targetBudgetS, List<TimeRange> tests, Set<AlertRule> open) {
        Instant now = look.status().seenAt();
        SubmissionState owner = look.found().owner();
        double budget = requireNonNullElse(settings.latencyBudgetS(), targetBudgetS);
        if (traffic == null || traffic.budgetS() != budget) {
            traffic = new RecentTraffic(
                    budget,
                    owner == null
                            ? 1
                            : owner.submission().spec().generationParams().bestOf());
            traffic.add(
                    store.read(tx -> new MetricTable(tx)
                            .read(look.found().key(), TimeRange.last(RecentTraffic.KEPT, now), Resolution.TICKS)),
                    tests);
        }
        traffic.add(look.points(), tests);
        return evaluator.evaluate(
                new AlertEvaluator.Facts(
                        look.status(), traffic, owner, settings, tests.stream().anyMatch(test -> test.contains(now))),
                open);
    }

    private Readings scrape(Found found, boolean probing, Instant now) {
        List<ObservedServer.Instance> instances = found.server().instances();
        scrapers.keySet()
                .retainAll(instances.stream()
                        .map(instance -> instance.replica().name())
                        .collect(Collectors.toSet()));
        SubmissionState owner = found.owner();
        boolean mayComplete = probing
                && (owner == null
                        ? found.record().watch().probe()
                        : Runtimes.of(owner.submission()).looksHealthyWhenHung());
        // Found first, so that a failure to do so is thrown on this thread.
        Map<String, ServerProbe> probes = instances.stream()
                .filter(instance -> instance.address() != null)
                .collect(Collectors.toMap(
                        instance -> instance.replica().name(),
                        instance ->
                                probe(found, requireNonNull(instance.address()).get())));
        MetricPoint nothing = MetricPoint.empty(MetricPoint.floor(now.getEpochSecond(), MetricPoint.TICK));
        List<ReplicaScraper.Result> results = instances.stream()
                .map(ObservedServer.Instance::replica)
                .gather(Gatherers.mapConcurrent(64, replica -> {
                    ServerProbe probe = probes.get(replica.name());
                    return probe == null
                            ? new ReplicaScraper.Result(
                                    Readings.status(replica, null, Duration.ZERO, nothing), nothing, null)
                            : scrapers.computeIfAbsent(
                                            replica.name(),
                                            _ -> new ReplicaScraper(since, ReplicaScraper.COMPLETION_TIMEOUT))
                                    .read(replica, probe, mayComplete, now);
                }))
                .toList();
        return new Readings(
                results.stream().map(ReplicaScraper.Result::status).toList(),
                results.stream().map(ReplicaScraper.Result::point).toList(),
                results.stream()
                        .map(ReplicaScraper.Result::note)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                MetricPoint.TICK,
                results.stream().anyMatch(result -> result.point().has(Metric.READINGS)) ? now : null);
    }

    private ServerProbe probe(Found found, Address address) {
        SubmissionState owner = found.owner();
        return owner != null
                ? new ServedModel(address, owner.submission()).probe()
                : ForeignServer.probe(
                        found.record().location(address.dial()),
                        found.record().watch().sendKey(),
                        store.secrets());
    }

    private static Readings unread(ObservedServer server, String why) {
        return new Readings(
                server.instances().stream()
                        .map(ObservedServer.Instance::replica)
                        .map(replica -> Readings.status(
                                replica, replica.restarts() == null ? why : null, Duration.ZERO, MetricPoint.empty(0)))
                        .toList(),
                List.of(),
                why,
                MetricPoint.TICK,
                null);
    }

    private long newRestarts(ObservedServer server) {
        Map<String, Integer> before = restarts;
        restarts = server.instances().stream()
                .map(ObservedServer.Instance::replica)
                .filter(replica -> replica.restarts() != null)
                .collect(Collectors.toMap(Replica::name, replica -> requireNonNull(replica.restarts())));
        return restarts.isEmpty()
                ? MetricPoint.MISSING
                : restarts.entrySet().stream()
                        .mapToLong(
                                pod -> Math.max(0, pod.getValue() - before.getOrDefault(pod.getKey(), pod.getValue())))
                        .sum();
    }

    /** It may have been busy during a gap, so one begins the count again. */
    private @Nullable Instant idleSince(@Nullable DeploymentStatus before, List<MetricPoint> points, Instant now) {
        Instant idle = before == null ? null : before.idleSince();
        for (MetricPoint point : points) {
            if (point.has(Metric.GPU_SECONDS)) {
                Instant at = Instant.ofEpochSecond(point.time());
                boolean unused = point.raw(Metric.GPU_SECONDS) > 0
                        && point.raw(Metric.IDLE_GPU_SECONDS) == point.raw(Metric.GPU_SECONDS);
                idle = !unused
                        ? null
                        : idle == null
                                        || countedAt
                                                .plus(ReplicaCounters.LONGEST_GAP)
                                                .isBefore(at)
                                ? at
                                : idle;
                countedAt = at;
            }
        }
        return countedAt.plus(ReplicaCounters.LONGEST_GAP).isBefore(now) ? null : idle;
    }
}
