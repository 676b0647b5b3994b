package dev.paddock.services.targets;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The local target and the clusters in the store. A change by any process takes effect at the next call. */
public final class Targets implements AutoCloseable {
    private record Open(ClusterSettings settings, Cluster cluster) {}

    private final Store store;
    private final Target local;
    private final Function<ClusterSettings, Cluster> connector;
    /** Guarded by this. */
    private final Map<String, Open> open = new HashMap<>();

    /** @param connector must not use the network until the cluster is asked for something */
    public Targets(Store store, Target local, Function<ClusterSettings, Cluster> connector) {
        this.store = store;
        this.local = local;
        this.connector = connector;
    }

    public List<String> names() {
        return Stream.concat(Stream.of(local.name()), store.read(tx -> new TargetTable(tx).names()).stream())
                .toList();
    }

    /** Empty once there is a cluster to deploy to and none has been chosen, since a guess could cost GPUs. */
    public Optional<String> defaultName() {
        List<String> names = names();
        return names.size()
                        == 1 + store.read(tx -> new TargetTable(tx).watchOnly()).size()
                ? Optional.of(local.name())
                : store.read(tx -> new TargetTable(tx).defaultName()).filter(names::contains);
    }

    /**
     * @param name null for the default
     * @throws BadInputException if there is no such target
     */
    public Target named(@Nullable String name) {
        String chosen = name != null
                ? name
                : defaultName()
                        .orElseThrow(() -> new BadInputException("Name a target with --target ("
                                + String.join(", ", names()) + "), or choose one with `paddock target default NAME`."));
        return of(TargetId.parse(fullName(chosen)));
    }

    /** The same, for a submission. */
    public Target deployable(@Nullable String name) {
        Target target = named(name);
        if (target instanceof Cluster && settings(target.name()).watchOnly()) {
            throw new BadInputException("The target " + target.name()
                    + " only watches. To deploy there, give it a bucket and a worker image.");
        }
        return target;
    }

    /** @throws BadInputException if it no longer exists, or is out of this computer's reach */
    public Target of(TargetId id) {
        return switch (id.kind()) {
            case CLUSTER, IMPORTED -> cluster(id.name());
            case SAMPLE -> throw new ConflictException(id.readOnly());
            case LOCAL -> {
                if (!reaches(id)) {
                    throw new ConflictException(
                            id + " is another computer, and only Paddock on that computer can reach its models.");
                }
                yield local;
            }
        };
    }

    /** What the records call a target. People may always call their own computer {@code local}. */
    public String fullName(String name) {
        return name.equals(TargetId.LOCAL) ? local.name() : name;
    }

    public boolean reaches(TargetId id) {
        return id.reachableFrom(local.name());
    }

    /** @throws BadInputException if there is no such target, or it is no cluster */
    public Cluster cluster(String name) {
        return cluster(settings(name));
    }

    /** @throws BadInputException if there is no such target, or it is no cluster */
    public ClusterSettings settings(String name) {
        return store.read(tx -> new TargetTable(tx).find(name))
                .orElseThrow(() -> TargetId.parse(name).isLocal()
                        ? new BadInputException(
                                name + " is a computer, not a cluster. Its settings are in settings.yaml.")
                        : unknown(name));
    }

    /** For settings that may not be saved. The caller closes it. */
    public Cluster connect(ClusterSettings settings) {
        return connector.apply(settings);
    }

    @Override
    public synchronized void close() {
        open.values().forEach(entry -> entry.cluster().close());
        open.clear();
    }

    private synchronized Cluster cluster(ClusterSettings settings) {
        Open entry = open.get(settings.name());
        if (entry == null || !entry.settings().equals(settings)) {
            if (entry != null) {
                // A stage that still uses it is told to wait, and comes back for the new one.
                entry.cluster().close();
            }
            entry = new Open(settings, connector.apply(settings));
            open.put(settings.name(), entry);
        }
        return entry.cluster();
    }

    public BadInputException unknown(String name) {
        return new BadInputException(
                "There is no target " + name + ". Choose from: " + String.join(", ", names()) + ".");
    }
}
