package dev.paddock.services.monitoring;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.MetricSample;
import dev.paddock.model.monitoring.GpuReadings;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.db.Store;
import dev.paddock.services.inference.Address;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.monitoring.metrics.Prometheus;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.ObservedServer;
import dev.paddock.services.targets.Outage;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that serves on a target, as it is now.
 *
 * @param failure why the target could not be asked; the servers that are known by their URL are found all the same
 * @param prometheus null if metrics are read from the replicas
 * @param gpuSamples DCGM's, by pod, unless Prometheus has them
 */
record TargetSurvey(
        List<DeploymentMonitor.Found> found,
        @Nullable Problem failure,
        @Nullable Prometheus prometheus,
        Map<String, List<MetricSample>> gpuSamples) {
    static TargetSurvey take(
            Store store,
            Targets targets,
            Target target,
            List<SubmissionState> serving,
            Map<DeploymentKey, Monitored> known) {
        Function<DeploymentKey, Monitored> record = key -> Optional.ofNullable(known.get(key))
                .orElseGet(() -> Monitored.found(key, store.read(tx -> new MonitoredTable(tx).find(key)), store.now()));
        List<DeploymentMonitor.Found> byUrl = known.values().stream()
                .flatMap(row -> Stream.ofNullable(row.watch().url())
                        .map(url -> new DeploymentMonitor.Found(
                                row, ObservedServer.single(row.key().name(), new Address(url)), null)))
                .toList();
        var found = new ArrayList<>(byUrl);
        try {
            if (target instanceof Cluster cluster) {
                cluster.ping();
            }
            for (SubmissionState state : serving) {
                DeploymentKey key = state.submission().deploymentKey();
                found.add(new DeploymentMonitor.Found(
                        record.apply(key), target.servers().inspect(key.name()), state));
            }
            if (!(target instanceof Cluster cluster)) {
                return new TargetSurvey(found, null, null, Map.of());
            }
            ClusterSettings settings = targets.settings(target.name());
            if (settings.is(TargetField.WATCH_OTHERS, "yes")) {
                cluster.others()
                        .forEach((key, server) ->
                                found.add(new DeploymentMonitor.Found(record.apply(key), server, null)));
            }
            String namespace = settings.text(TargetField.NAMESPACE);
            Prometheus prometheus = settings.optional(TargetField.PROMETHEUS)
                    .map(url -> new Prometheus(url, namespace, store.secrets()))
                    .orElse(null);
            return new TargetSurvey(
                    found,
                    null,
                    prometheus,
                    prometheus == null ? gpuSamples(cluster, namespace, found, store.secrets()) : Map.of());
        } catch (StageException e) {
            Problem problem = e.outcome().problem();
            return new TargetSurvey(
                    byUrl,
                    new Problem(problem.cause(), problem.nextStep().replace(Outage.KEEPS_TRYING, "")),
                    null,
                    Map.of());
        }
    }

    private static Map<String, List<MetricSample>> gpuSamples(
            Cluster cluster, String namespace, List<DeploymentMonitor.Found> found, Secrets secrets) {
        Set<String> nodes = found.stream()
                .flatMap(one -> one.server().instances().stream())
                .map(ObservedServer.Instance::replica)
                .filter(replica -> replica.gpus() > 0)
                .flatMap(replica -> Stream.ofNullable(replica.node()))
                .collect(Collectors.toSet());
        return (nodes.isEmpty() ? List.<String>of() : cluster.gpuExporters(nodes))
                .stream()
                        .gather(Gatherers.mapConcurrent(64, url -> {
                            try {
                                return ForeignServer.probe(new ForeignServer.Location(url, null, null), false, secrets)
                                        .scrape(GpuReadings.WANTED);
                            } catch (RequestFailedException _) {
                                // Its GPUs' charts have a gap.
                                return List.<MetricSample>of();
                            }
                        }))
                        .flatMap(List::stream)
                        .filter(sample -> sample.label("namespace").equals(namespace))
                        .collect(Collectors.groupingBy(sample -> sample.label("pod")));
    }
}
