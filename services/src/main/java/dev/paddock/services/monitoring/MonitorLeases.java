package dev.paddock.services.monitoring;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import dev.paddock.services.engine.EngineTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Which targets one engine monitors. So two engines that see a server differently cannot take turns at calling it down and up. */
public final class MonitorLeases {
    /** How long it leaves a target that it could not reach to the others. */
    private static final Duration STAND_BACK = Duration.ofMinutes(1);

    private final Store store;
    final String engine;
    final EngineRole role;
    private final Map<TargetId, Instant> unreachableAt = new ConcurrentHashMap<>();

    /** @param engine the id of an engine that is running */
    public MonitorLeases(Store store, String engine, EngineRole role) {
        this.store = store;
        this.engine = engine;
        this.role = role;
    }

    /** Takes the lease if it can. */
    boolean owns(TargetId target) {
        if (!role.worksOn(target)) {
            return false;
        }
        if (store.read(tx -> new MonitorTable(tx).owner(target.name())).equals(Optional.of(engine))) {
            return true;
        }
        return unreachableAt
                        .getOrDefault(target, Instant.EPOCH)
                        .plus(STAND_BACK)
                        .isBefore(store.now())
                && store.read(tx -> new MonitorTable(tx).available(target.name(), role))
                && store.write(tx -> new MonitorTable(tx).take(target.name(), engine, role));
    }

    /** Lets another engine try. With no other, it goes on trying itself. */
    void couldNotReach(TargetId target) {
        if (store.read(tx -> new EngineTable(tx)
                .all().stream()
                        .anyMatch(other -> !other.id().equals(engine)
                                && other.aliveAt(tx.now())
                                && other.role().kind() != EngineRole.Mode.COMMAND
                                && other.role().worksOn(target)))) {
            unreachableAt.put(target, store.now());
            store.update(tx -> new MonitorTable(tx).release(target.name(), engine));
        }
    }
}
