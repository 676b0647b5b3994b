package dev.paddock.services.workspace.sample;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.Replica;
import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.GpuUsageTable;
import dev.paddock.services.endpoint.records.EndpointTable;
import dev.paddock.services.monitoring.MonitoredTable;
import dev.paddock.services.monitoring.PriceTable;
import dev.paddock.services.monitoring.TargetLookTable;
import dev.paddock.services.monitoring.alerts.AlertTable;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.submission.SubmissionSearch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;

/** Made-up metrics, alerts and prices for the sample's serving models, and for one watched server. */
final class SampleMetrics {
    private static final List<Double> LATENCY =
            List.of(0.3, 0.5, 0.8, 1.0, 1.5, 2.0, 2.5, LoadPlan.BUDGET_SECONDS, 5.0, 10.0);
    private static final List<Double> FIRST_TOKEN = List.of(0.02, 0.04, 0.06, 0.08, 0.1, 0.25, 0.5, 1.0);
    private static final String GPU = "H100";
    private static final Duration SURGE = Duration.ofMinutes(18);

    private final Transaction tx;
    private final Random random = new Random(2);
    /** Of those behind the endpoint, whose servers must tell of the same traffic. */
    private final Map<DeploymentKey, Double> rates = new HashMap<>();

    private final Map<DeploymentKey, DeploymentStatus> statuses = new HashMap<>();

    private SampleMetrics(Transaction tx) {
        this.tx = tx;
    }

    static void write(Transaction tx) {
        var sample = new SampleMetrics(tx);
        List<SubmissionState> serving = new SubmissionSearch(tx)
                .active().stream()
                        .filter(SubmissionState::serving)
                        .sorted(Comparator.comparing(state -> state.submission().createdAt()))
                        .toList();
        new EndpointTable(tx)
                .all()
                .forEach(endpoint -> serving.stream()
                        .filter(state -> endpoint.share(state.id()) > 0)
                        .forEach(state -> sample.rates.put(
                                state.submission().deploymentKey(),
                                SampleProduction.REQUESTS_PER_SECOND * endpoint.share(state.id()))));
        for (SubmissionState state : serving) {
            DeploymentKey key = state.submission().deploymentKey();
            boolean surges =
                    state.equals(serving.getFirst()) && !state.submission().notAnswering();
            sample.add(
                    key,
                    state.submission().createdAt().plusSeconds(900),
                    requireNonNullElse(state.p50Seconds(), 1.0),
                    state.submission().spec().generationParams().bestOf(),
                    surges,
                    !state.submission().notAnswering());
            if (state.submission().notAnswering()) {
                new AlertTable(tx.at(tx.now().minusSeconds(600)))
                        .fire(
                                AlertRule.NOT_ANSWERING,
                                AlertScope.of(key),
                                state.id(),
                                requireNonNull(state.submission().problem()));
            }
            if (surges) {
                new AlertTable(tx.at(tx.now().minusSeconds(360)))
                        .fire(
                                AlertRule.NEAR_CAPACITY,
                                AlertScope.of(key),
                                state.id(),
                                new Problem(
                                        "Its load is close to what its profile shows within its budget.",
                                        "Add a replica."));
            }
        }
        var watched = new DeploymentKey(TargetId.SAMPLE.name(), DeploymentKey.Origin.INFERENCESERVICE, "reward-prod");
        Instant since = tx.now().minus(Duration.ofDays(1));
        new GpuUsageTable(tx.at(since)).hold(watched, 1);
        sample.add(watched, since, 0.3, 1, false, true);
        new MonitoredTable(tx).saveStatuses(sample.statuses, _ -> tx.now());
        new TargetLookTable(tx).record(TargetId.SAMPLE.name(), false);
        new PriceTable(tx).set(new GpuPrices.Change(GpuPrices.ANY, 3.9));
    }

    private void add(
            DeploymentKey key, Instant since, double typical, int candidates, boolean surges, boolean answering) {
        double usual = rates.getOrDefault(key, (0.3 + random.nextDouble()) / typical);
        long end = tx.now().minusSeconds(answering ? 0 : 600).getEpochSecond();
        var points = new ArrayList<MetricPoint>();
        for (long time = MetricPoint.floor(since.getEpochSecond(), MetricPoint.TICK);
                time <= end;
                time += MetricPoint.TICK) {
            double surge = surges ? Math.clamp((time - end + SURGE.toSeconds()) / 400.0, 0, 1) : 0;
            points.add(point(
                    time,
                    usual * (1 + 0.35 * Math.sin(time / 4000.0 + usual * 9) + 2.5 * surge),
                    typical * (1 + 1.4 * surge),
                    candidates));
        }
        var table = new MetricTable(tx.at(tx.now().plus(Duration.ofHours(1))));
        table.add(Map.of(key, points));
        table.pack(key);
        new GpuUsageTable(tx).setType(key, GPU);
        MetricPoint last = answering && !points.isEmpty() ? points.getLast() : MetricPoint.empty(0);
        statuses.put(
                key,
                new DeploymentStatus(
                        tx.now(),
                        1,
                        List.of(new DeploymentStatus.ReplicaStatus(
                                new Replica(
                                        key.name() + "-predictor-0",
                                        answering ? "Running" : "CrashLoopBackOff",
                                        answering,
                                        answering ? 0 : 4,
                                        1,
                                        "sample-node",
                                        since),
                                null,
                                0,
                                last.perSecond(Metric.REQUESTS),
                                last.count(Metric.RUNNING),
                                last.count(Metric.WAITING),
                                last.count(Metric.CACHE_PERMILLE),
                                last.count(Metric.PROBE_MILLIS))),
                        GPU,
                        null,
                        null,
                        MetricPoint.TICK,
                        null,
                        ""));
    }

    private MetricPoint point(long time, double rate, double latency, int candidates) {
        long replies = Math.max(1, Math.round(MetricPoint.TICK * rate * (1 + 0.12 * random.nextGaussian())));
        long requests = replies * candidates;
        long running = Math.round(rate * latency * candidates);
        return MetricPoint.empty(time)
                .with(
                        around(LATENCY, latency, replies, candidates),
                        around(FIRST_TOKEN, latency / 20, replies, candidates))
                .with(Metric.SECONDS, MetricPoint.TICK)
                .with(Metric.GPU_SECONDS, MetricPoint.TICK)
                .with(Metric.REQUESTS, requests)
                .with(Metric.REPLIES, replies)
                .with(Metric.ERRORS, random.nextInt(40) == 0 ? 1 : 0)
                .with(Metric.PROMPT_TOKENS, 950 * replies)
                .with(Metric.GENERATED_TOKENS, 60 * requests)
                .with(Metric.READINGS, 1)
                .with(Metric.RUNNING, Math.min(48, running))
                .with(Metric.WAITING, Math.max(0, running - 48))
                .with(Metric.CACHE_PERMILLE, Math.min(960, 20 * running + random.nextInt(20)))
                .with(Metric.PROBES, 1)
                .with(Metric.PROBE_MILLIS, 4 + random.nextInt(4))
                .with(Metric.LOOKS, 1)
                .with(Metric.READY, 1)
                .with(Metric.DESIRED, 1);
    }

    private Buckets around(List<Double> bounds, double typical, long replies, int candidates) {
        return Buckets.counting(
                bounds,
                DoubleStream.generate(() -> typical * Math.exp(0.22 * random.nextGaussian()))
                        .limit(replies)
                        .flatMap(seconds -> DoubleStream.generate(() -> seconds).limit(candidates)));
    }
}
