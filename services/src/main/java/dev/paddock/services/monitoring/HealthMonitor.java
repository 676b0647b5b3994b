package dev.paddock.services.monitoring;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.Pause;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/**
 * One engine's routine checks, of the targets whose lease it holds. So two engines that see a server differently cannot
 * take turns at calling it down and up.
 */
public final class HealthMonitor {
    public static final Duration INTERVAL = Duration.ofSeconds(10);

    private static final Duration LONGEST_GAP = Duration.ofMillis(20);

    /** How long it leaves a target that it could not reach to the others. */
    private static final Duration STAND_BACK = Duration.ofMinutes(1);

    private final Store store;
    private final HealthChecks checks;
    private final String engine;
    private final EngineRole role;

    /** Used by one thread at a time. */
    private final Map<TargetId, Instant> unreachableAt = new HashMap<>();

    /** @param engine the id of an engine that is running */
    public HealthMonitor(Store store, HealthChecks checks, String engine, EngineRole role) {
        this.store = store;
        this.checks = checks;
        this.engine = engine;
        this.role = role;
    }

    /** Looks at every model whose turn has come, side by side, so that hung ones do not add up. */
    public void checkAll() {
        List<SubmissionState> serving = checks.serving();
        Set<TargetId> owned = serving.stream()
                .map(state -> state.submission().targetId())
                .distinct()
                .filter(target -> role.worksOn(target) && owns(target))
                .collect(Collectors.toSet());
        // Hundreds that start together would queue at the store ahead of what people are doing.
        Duration gap = Collections.min(List.of(LONGEST_GAP, INTERVAL.dividedBy(serving.size() + 1L)));
        Map<TargetId, Boolean> reached = serving.stream()
                .filter(state -> owned.contains(state.submission().targetId())
                        && (!state.submission().onCluster() || checks.completionDue(state.submission())))
                .peek(_ -> Pause.of(gap))
                .gather(Gatherers.mapConcurrent(
                        64, state -> Map.entry(state.submission().targetId(), checks.checkAs(engine, state))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Boolean::logicalOr));
        reached.forEach((target, any) -> {
            if (!any) {
                unreachableAt.put(target, store.now());
                store.update(tx -> new MonitorTable(tx).release(target.name(), engine));
            }
        });
    }

    private boolean owns(TargetId target) {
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
}
