package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.alerts.AlertSettings;
import dev.paddock.model.monitoring.alerts.RecentTraffic;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.GpuUsageTable;
import dev.paddock.services.deployment.TestTrafficTable;
import dev.paddock.services.io.Pause;
import dev.paddock.services.monitoring.alerts.AlertSettingTable;
import dev.paddock.services.monitoring.alerts.AlertTable;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks at everything that serves on one target, and records metrics, states and alerts in one write. */
final class TargetMonitor {
    /** Three looks, allowing for some jitter. */
    private static final Duration UNREACHABLE_AFTER = Duration.ofSeconds(25);

    private static final Duration PACKING_INTERVAL = Duration.ofMinutes(5);

    /** Enough that replicas which do not answer cannot make a look outlast its tick. */
    private static final int SCRAPES_AT_ONCE = 256;

    private static final int QUERIES_AT_ONCE = 8;
    private static final Duration SPREAD = Duration.ofSeconds(1);

    private record Records(
            List<SubmissionState> serving,
            Map<DeploymentKey, Monitored> known,
            List<Alert> open,
            Function<AlertScope, AlertSettings> settings,
            Map<DeploymentKey, List<TimeRange>> tests) {}

    private final Store store;
    private final Targets targets;
    private final TargetId id;
    private final @Nullable MonitorLeases leases;
    private final Map<DeploymentKey, DeploymentMonitor> deployments = new ConcurrentHashMap<>();
    private Instant packedAt = Instant.EPOCH;

    /** @param leases null for a command, which looks only where no engine does, sends no completion and decides no alert */
    TargetMonitor(Store store, Targets targets, TargetId id, @Nullable MonitorLeases leases) {
        this.store = store;
        this.targets = targets;
        this.id = id;
        this.leases = leases;
    }

    /** @return why the target, or its Prometheus, could not be asked */
    Optional<Problem> look() {
        Records records = store.read(this::read);
        boolean nothing = id.isLocal()
                && records.serving().isEmpty()
                && records.known().isEmpty()
                && records.open().isEmpty();
        if (nothing || !(leases == null ? store.read(this::stillOurs) : leases.owns(id))) {
            // What another engine counts meanwhile must not be counted again.
            deployments.clear();
            return Optional.empty();
        }
        Target target = targets.of(id);
        TargetSurvey survey = TargetSurvey.take(store, targets, target, records.serving(), records.known());
        Instant now = store.now().truncatedTo(ChronoUnit.MILLIS);
        // Hundreds of replies that arrive together would outlive the young generation.
        Duration gap = SPREAD.dividedBy(Math.max(SCRAPES_AT_ONCE, survey.found().size()));
        List<DeploymentMonitor.Look> looks = survey.found().stream()
                .peek(_ -> Pause.of(gap))
                .gather(Gatherers.mapConcurrent(
                        survey.prometheus() == null ? SCRAPES_AT_ONCE : QUERIES_AT_ONCE,
                        found -> monitorOf(found, now)
                                .look(found, survey.prometheus(), survey.gpuSamples(), leases != null, now)))
                .toList();
        Optional<Problem> failure = Optional.ofNullable(survey.failure())
                .or(() -> looks.stream()
                        .map(DeploymentMonitor.Look::sourceFailure)
                        .filter(Objects::nonNull)
                        .findFirst());
        Map<DeploymentKey, Map<AlertRule, Optional<Problem>>> changes = leases == null
                ? Map.of()
                : evaluate(looks, records, target.profiling().budgetS());
        // Of a cluster that does not answer, only the records can say what is gone.
        Set<DeploymentKey> present = Stream.of(
                        looks.stream().map(look -> look.found().key()),
                        records.serving().stream()
                                .map(state -> state.submission().deploymentKey()),
                        records.known().keySet().stream().filter(key -> survey.failure() != null && !key.owned()))
                .flatMap(keys -> keys)
                .collect(Collectors.toSet());
        deployments.keySet().retainAll(present);
        store.update(tx -> {
            new MonitoredTable(tx).lock(id.name());
            if (stillOurs(tx)) {
                List<DeploymentMonitor.Look> kept = save(tx, looks, records.known());
                records.known().keySet().stream()
                        .filter(key -> !present.contains(key))
                        .forEach(new MonitoredTable(tx)::retire);
                if (leases != null) {
                    saveAlerts(tx, kept, changes, records.open(), present);
                    saveOutcome(tx, failure);
                }
            }
        });
        if (leases != null && survey.failure() != null && id.isCluster()) {
            leases.couldNotReach(id);
        }
        packIfDue(now);
        return failure;
    }

    private Records read(Transaction tx) {
        return new Records(
                SubmissionState.onePerServer(new SubmissionSearch(tx)
                        .active().stream()
                                .filter(state -> state.serving()
                                        && state.submission().unreadable() == null
                                        && state.submission().target().equals(id.name()))
                                .toList()),
                new MonitoredTable(tx).current(id.name()),
                new AlertTable(tx)
                        .open().stream()
                                .filter(alert -> alert.scope().target().equals(id.name()))
                                .toList(),
                new AlertSettingTable(tx).on(id.name()),
                new TestTrafficTable(tx).on(id.name(), tx.now().minus(RecentTraffic.KEPT)));
    }

    private boolean stillOurs(Transaction tx) {
        return new MonitorTable(tx)
                        .owner(id.name())
                        .equals(Optional.ofNullable(leases).map(held -> held.engine))
                && (id.isLocal() || new TargetTable(tx).names().contains(id.name()));
    }

    private DeploymentMonitor monitorOf(DeploymentMonitor.Found found, Instant now) {
        return deployments.compute(
                found.key(),
                (_, known) ->
                        known != null && known.isOf(found) ? known : new DeploymentMonitor(store, found.record(), now));
    }

    private Map<DeploymentKey, Map<AlertRule, Optional<Problem>>> evaluate(
            List<DeploymentMonitor.Look> looks, Records records, double budgetS) {
        Map<AlertScope, Set<AlertRule>> open = records.open().stream()
                .collect(Collectors.groupingBy(Alert::scope, Collectors.mapping(Alert::rule, Collectors.toSet())));
        return looks.stream().collect(Collectors.toMap(look -> look.found().key(), look -> {
            AlertScope scope = AlertScope.of(look.found().key());
            return monitorOf(look.found(), look.status().seenAt())
                    .evaluate(
                            look,
                            records.settings().apply(scope),
                            budgetS,
                            records.tests().getOrDefault(look.found().key(), List.of()),
                            open.getOrDefault(scope, Set.of()));
        }));
    }

    /** @return without those whose watch has been removed meanwhile, or whose metrics another process has read */
    private List<DeploymentMonitor.Look> save(
            Transaction tx, List<DeploymentMonitor.Look> looks, Map<DeploymentKey, Monitored> before) {
        Map<DeploymentKey, Optional<Instant>> cursors = new MonitoredTable(tx).cursors(id.name());
        Map<DeploymentKey, DeploymentMonitor.Look> kept = looks.stream()
                .filter(look -> Objects.equals(
                        cursors.get(look.found().key()),
                        before.containsKey(look.found().key())
                                ? Optional.ofNullable(look.found().record().readUntil())
                                : null))
                .collect(Collectors.toMap(look -> look.found().key(), look -> look));
        new MetricTable(tx)
                .add(kept.values().stream()
                        .collect(Collectors.toMap(look -> look.found().key(), DeploymentMonitor.Look::points)));
        new MonitoredTable(tx)
                .saveStatuses(
                        kept.values().stream()
                                .collect(Collectors.toMap(look -> look.found().key(), DeploymentMonitor.Look::status)),
                        key -> requireNonNull(kept.get(key)).readUntil());
        kept.forEach((key, look) -> {
            DeploymentStatus last = look.found().record().status();
            if (!before.containsKey(key)) {
                tx.changed(MonitoredTable.MEMBERS);
            }
            if (last == null
                    || last.gpus() != look.status().gpus()
                    || !last.gpuType().equals(look.status().gpuType())) {
                // An owned one's GPUs are recorded as they are claimed, whether or not anyone looks.
                if (!key.owned()) {
                    new GpuUsageTable(tx).hold(key, look.status().gpus());
                }
                if (!look.status().gpuType().isEmpty()) {
                    new GpuUsageTable(tx).setType(key, look.status().gpuType());
                }
            }
        });
        return List.copyOf(kept.values());
    }

    private static void saveAlerts(
            Transaction tx,
            List<DeploymentMonitor.Look> looks,
            Map<DeploymentKey, Map<AlertRule, Optional<Problem>>> changes,
            List<Alert> open,
            Set<DeploymentKey> present) {
        var alerts = new AlertTable(tx);
        for (DeploymentMonitor.Look look : looks) {
            AlertScope scope = AlertScope.of(look.found().key());
            SubmissionState owner = look.found().owner();
            changes.getOrDefault(look.found().key(), Map.of())
                    .forEach((rule, change) -> change.ifPresentOrElse(
                            problem -> alerts.fire(
                                    rule,
                                    scope,
                                    owner == null ? null : owner.id(),
                                    owner == null ? problem : HealthChecks.namingSharers(problem, owner.submission())),
                            () -> alerts.resolve(rule, scope)));
            if (owner == null) {
                look.status()
                        .outage()
                        .ifPresent(cause -> open.stream()
                                .filter(alert -> alert.rule() == AlertRule.NOT_ANSWERING
                                        && alert.scope().equals(scope))
                                .forEach(alert -> alerts.reword(alert, cause)));
            }
        }
        for (Alert alert : open) {
            if (alert.rule() == AlertRule.UNMONITORED
                    || restarted(tx, alert)
                    || alert.scope()
                            .deployment()
                            .filter(key -> !present.contains(key))
                            .isPresent()) {
                alerts.resolve(alert);
            } else {
                alerts.announceIfDue(alert);
            }
        }
    }

    /** A shared server is restarted while its other submissions stay deployed, so no health check sees it recover. */
    private static boolean restarted(Transaction tx, Alert alert) {
        return alert.rule() == AlertRule.NOT_ANSWERING
                && alert.scope()
                        .deployment()
                        .flatMap(key -> Fleet.deployment(tx, key))
                        .filter(deployment -> deployment.health().problem() == null)
                        .isPresent();
    }

    private void saveOutcome(Transaction tx, Optional<Problem> failure) {
        Duration failing = new TargetLookTable(tx).record(id.name(), failure.isPresent());
        if (failure.isEmpty()) {
            new AlertTable(tx).resolve(AlertRule.UNREACHABLE, AlertScope.of(id.name()));
        } else if (failing.compareTo(UNREACHABLE_AFTER) >= 0) {
            new AlertTable(tx).fire(AlertRule.UNREACHABLE, AlertScope.of(id.name()), null, failure.get());
        }
    }

    /** In short writes, so that none holds up a lease. */
    private void packIfDue(Instant now) {
        if (packedAt.plus(PACKING_INTERVAL).isBefore(now)) {
            packedAt = now;
            store.read(tx -> new MetricTable(tx).due(id.name())).stream()
                    .gather(Gatherers.windowFixed(20))
                    .forEach(some -> {
                        Pause.checkCancelled();
                        store.update(tx -> some.forEach(new MetricTable(tx)::pack));
                    });
        }
    }
}
