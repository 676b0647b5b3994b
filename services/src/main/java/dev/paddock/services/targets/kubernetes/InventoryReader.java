package dev.paddock.services.targets.kubernetes;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.text.Units;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.targets.kubernetes.client.Times;
import dev.paddock.services.targets.kubernetes.s3.Bucket;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists everything that this workspace has on a cluster and in its bucket. */
record InventoryReader(ClusterConnection connection, Bucket bucket) {
    Inventory take() {
        GpuSurvey gpus = GpuSurvey.take(connection);
        var gaps = new ArrayList<>(gpus.gaps());
        if (connection.settings().watchOnly()) {
            return new Inventory(gpus.pools(), gpus.holders(), List.of(), gaps);
        }
        Map<String, List<HasMetadata>> byWorkload = Stream.concat(
                        Stream.concat(Stream.of(ObjectKind.JOB), connection.serverKinds().stream()),
                        Stream.of(ObjectKind.POD))
                .flatMap(kind ->
                        connection.namespace().list(kind, connection.ownership().selector()).stream())
                .filter(object -> connection.ownership().workloadOf(object).isPresent())
                .collect(Collectors.groupingBy(
                        object -> connection.ownership().workloadOf(object).orElseThrow(),
                        TreeMap::new,
                        Collectors.toList()));
        var resources = new ArrayList<Inventory.Resource>();
        byWorkload.forEach((name, objects) -> resources.add(workload(name, objects)));
        try {
            resources.addAll(weights());
        } catch (StageException e) {
            gaps.add("Weights are not listed. " + e.outcome().problem().cause());
        }
        return new Inventory(gpus.pools(), gpus.holders(), resources, gaps);
    }

    /** @param objects the main one first */
    private Inventory.Resource workload(String name, List<HasMetadata> objects) {
        HasMetadata main = objects.getFirst();
        boolean job = main instanceof Job
                || (main instanceof Pod pod && "Never".equals(pod.getSpec().getRestartPolicy()));
        Map<String, Long> podStates = objects.stream()
                .filter(Pod.class::isInstance)
                .map(pod -> Pods.state((Pod) pod))
                .collect(Collectors.groupingBy(state -> state, TreeMap::new, Collectors.counting()));
        String pods = podStates.isEmpty()
                ? "no pods"
                : podStates.entrySet().stream()
                        .map(state -> state.getValue() + " " + state.getKey())
                        .collect(joining(", "));
        String state;
        if (main.isMarkedForDeletion()) {
            state = "Terminating for "
                    + Units.duration(Times.since(
                            main.getMetadata().getDeletionTimestamp(),
                            connection.clock().instant()))
                    + (main.getFinalizers().isEmpty() ? "" : " on " + String.join(", ", main.getFinalizers())) + "; "
                    + pods;
        } else {
            // KServe's own word is false during every scale-up, and can be true while every pod crashes.
            boolean ready = objects.stream().anyMatch(object -> object instanceof Pod pod && Pods.ready(pod));
            state = job ? pods : (ready ? "Ready; " : "Not ready; ") + pods;
        }
        return new Inventory.Resource(
                job ? Inventory.Resource.Type.JOB : Inventory.Resource.Type.SERVER,
                name,
                main.getKind() + " " + connection.namespace().name() + "/"
                        + main.getMetadata().getName(),
                state,
                Times.parse(main.getMetadata().getCreationTimestamp()).orElse(null));
    }

    private List<Inventory.Resource> weights() {
        String root = connection.ownership().folder();
        return bucket.list(root).stream()
                .filter(item -> item.key().indexOf('/', root.length()) > root.length())
                .collect(Collectors.groupingBy(
                        item -> item.key().substring(root.length(), item.key().indexOf('/', root.length())),
                        TreeMap::new,
                        Collectors.toList()))
                .entrySet()
                .stream()
                .map(folder -> new Inventory.Resource(
                        Inventory.Resource.Type.WEIGHTS,
                        folder.getKey(),
                        bucket.url(connection.ownership().folder(folder.getKey())),
                        Units.bytes(folder.getValue().stream()
                                        .mapToLong(Bucket.Item::size)
                                        .sum()) + " in "
                                + Units.count(folder.getValue().size(), "file"),
                        folder.getValue().stream()
                                .map(Bucket.Item::modified)
                                .max(Comparator.naturalOrder())
                                .orElse(null)))
                .toList();
    }
}
