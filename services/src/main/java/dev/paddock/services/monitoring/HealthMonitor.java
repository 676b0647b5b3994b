package dev.paddock.services.monitoring;

import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.io.Pause;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** One engine's routine checks, of the targets whose lease it holds. */
public final class HealthMonitor {
    public static final Duration INTERVAL = Duration.ofSeconds(10);

    private static final Duration LONGEST_GAP = Duration.ofMillis(20);

    private final HealthChecks checks;
    private final MonitorLeases leases;

    public HealthMonitor(HealthChecks checks, MonitorLeases leases) {
        this.checks = checks;
        this.leases = leases;
    }

    /** Looks at every model whose turn has come, side by side, so that hung ones do not add up. */
    public void checkAll() {
        List<SubmissionState> serving = checks.serving();
        Set<TargetId> owned = serving.stream()
                .map(state -> state.submission().targetId())
                .distinct()
                .filter(leases::owns)
                .collect(Collectors.toSet());
        // Hundreds that start together would queue at the store ahead of what people are doing.
        Duration gap = Collections.min(List.of(LONGEST_GAP, INTERVAL.dividedBy(serving.size() + 1L)));
        Map<TargetId, Boolean> reached = serving.stream()
                .filter(state -> owned.contains(state.submission().targetId())
                        && (!state.submission().onCluster() || checks.completionDue(state.submission())))
                .peek(_ -> Pause.of(gap))
                .gather(Gatherers.mapConcurrent(
                        64, state -> Map.entry(state.submission().targetId(), checks.checkAs(leases.engine, state))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Boolean::logicalOr));
        reached.forEach((target, any) -> {
            if (!any) {
                leases.couldNotReach(target);
            }
        });
    }
}
