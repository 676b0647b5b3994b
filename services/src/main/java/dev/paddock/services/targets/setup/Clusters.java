package dev.paddock.services.targets.setup;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.targets.setup.ClusterReport;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.weights.WeightsTable;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is on a cluster, set against the records, and the removal of what no record refers to. */
public final class Clusters {
    private final Store store;
    private final Targets targets;

    private final String actor;

    public Clusters(Store store, Targets targets, String actor) {
        this.actor = actor;
        this.store = store;
        this.targets = targets;
    }

    /** Throws, with the reason, unless the cluster answers. */
    public void ping(String target) {
        targets.cluster(target).ping();
    }

    /** @param target null for the default, or for the only cluster */
    public ClusterReport report(@Nullable String target) {
        if (store.read(tx -> new TargetTable(tx).isSample())) {
            return report(TargetId.SAMPLE.name(), null, () -> store.read(SampleInventory::of));
        }
        Cluster cluster = targets.cluster(target == null ? onlyCluster() : target);
        return report(cluster.name(), cluster.gpuCap().orElse(null), cluster::inventory);
    }

    private ClusterReport report(String target, @Nullable Integer cap, Supplier<Inventory> look) {
        Set<SubmissionId> servingBefore = store.read(tx -> new SubmissionSearch(tx).active()).stream()
                .filter(SubmissionState::serving)
                .map(SubmissionState::id)
                .collect(Collectors.toSet());
        Instant seenAt = store.now();
        // The cluster comes before the records: whatever it shows was recorded earlier, so nothing new looks orphaned.
        Inventory inventory = look.get();
        return store.read(tx -> {
            List<SubmissionState> active = new SubmissionSearch(tx).active();
            Map<String, Submission> owners = owners(tx, active);
            Map<String, Inventory.Resource> servers = inventory.resources().stream()
                    .filter(resource -> resource.kind() == Inventory.Resource.Type.SERVER)
                    .collect(Collectors.toMap(Inventory.Resource::name, resource -> resource));
            return new ClusterReport(
                    target,
                    seenAt,
                    inventory.pools(),
                    inventory.holders().stream()
                            .map(pod -> new ClusterReport.Holding(
                                    pod, pod.workload() == null ? null : owners.get(pod.workload())))
                            .sorted(Comparator.comparingDouble(
                                    holding -> -holding.pod().gpuHours(seenAt)))
                            .toList(),
                    SubmissionState.onePerServer(active).stream()
                            .filter(state -> state.submission().target().equals(target))
                            .filter(state -> servers.containsKey(
                                            state.submission().deploymentName().value())
                                    || (state.serving() && servingBefore.contains(state.id())))
                            .map(state -> new ClusterReport.Service(
                                    state.submission(),
                                    servers.get(
                                            state.submission().deploymentName().value())))
                            .toList(),
                    inventory.resources().stream().filter(orphaned(tx)).toList(),
                    cap,
                    new GpuTable(tx).heldOn(target),
                    inventory.gaps());
        });
    }

    /** What a target, of any kind, holds for this workspace with no record to refer to it. */
    public List<Inventory.Resource> orphans(String target) {
        List<Inventory.Resource> resources = targets.named(target).resources();
        return store.read(tx -> resources.stream().filter(orphaned(tx)).toList());
    }

    /**
     * Deletes orphans that the user has seen and confirmed, each unless a record has come to refer to it since.
     *
     * @param removed hears of each one once it is seen gone
     */
    public void clean(
            String target, List<Inventory.Resource> orphans, String reason, Consumer<Inventory.Resource> removed) {
        Target holder = targets.named(target);
        store.update(tx -> new TargetTable(tx).requireWritable(target));
        // Jobs go before weights, which they would write again.
        for (Inventory.Resource orphan : orphans.stream()
                .sorted(Comparator.comparing(Inventory.Resource::kind))
                .toList()) {
            if (store.read(tx -> orphaned(tx).test(orphan))) {
                holder.remove(orphan);
                store.update(tx -> new EventTable(tx)
                        .add(
                                actor,
                                "orphan deleted",
                                target,
                                Units.word(orphan.kind()) + " " + orphan.location() + Sentences.because(reason)));
                removed.accept(orphan);
            }
        }
    }

    /** Against every target's records, because two targets may share a namespace or a bucket. */
    private static Predicate<Inventory.Resource> orphaned(Transaction tx) {
        Set<String> servers = new SubmissionSearch(tx)
                .active().stream()
                        .map(state -> state.submission().deploymentName().value())
                        .collect(Collectors.toSet());
        Map<String, String> jobs = new WeightsTable(tx).jobNames();
        return resource -> switch (resource.kind()) {
            case SERVER -> !servers.contains(resource.name());
            case JOB -> !jobs.containsValue(resource.name());
            case WEIGHTS -> !jobs.containsKey(resource.name());
        };
    }

    /** By the names of their servers and jobs. */
    private static Map<String, Submission> owners(Transaction tx, List<SubmissionState> active) {
        var owners = new HashMap<String, Submission>();
        for (SubmissionState state : active) {
            owners.putIfAbsent(state.submission().deploymentName().value(), state.submission());
            new WeightsTable(tx)
                    .of(state.submission())
                    .ifPresent(weights -> owners.putIfAbsent(weights.jobName(), state.submission()));
        }
        return owners;
    }

    private String onlyCluster() {
        List<String> clusters = store.read(tx -> new TargetTable(tx).names());
        if (clusters.isEmpty()) {
            throw new BadInputException("There is no cluster target yet. Add one with `paddock target add`.");
        }
        return clusters.size() == 1
                ? clusters.getFirst()
                : targets.defaultName()
                        .filter(clusters::contains)
                        .orElseThrow(() -> new BadInputException(
                                "Name a cluster with --target: " + String.join(", ", clusters) + "."));
    }
}
