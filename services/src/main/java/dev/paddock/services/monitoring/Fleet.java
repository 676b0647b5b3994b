package dev.paddock.services.monitoring;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.WorkspaceTable;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.monitoring.alerts.AlertTable;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.monitoring.metrics.Resolution;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that serves, on every target, as the store knows it. */
public record Fleet(Store store, Targets targets) {
    public static final Topic TOPIC = MonitoredTable.TOPIC;
    public static final Topic MEMBERS = MonitoredTable.MEMBERS;

    /** A little longer than between two looks. If nothing has changed for that long, the readings are growing stale. */
    public static final Duration QUIET = Duration.ofSeconds(MetricPoint.TICK + 5);

    /** The time up to which there can be metrics. A sample's stands still. */
    public Instant now() {
        return store.read(tx -> now(tx));
    }

    public static Instant now(Transaction tx) {
        return new TargetLookTable(tx).lookedAt(TargetId.SAMPLE.name()).orElse(tx.now());
    }

    /** By name. */
    public List<DeploymentSummary> list() {
        return store.read(tx -> {
            Map<DeploymentKey, SubmissionState> owners = new SubmissionSearch(tx)
                    .active().stream()
                            .filter(state ->
                                    state.serving() && state.submission().deployment() != null)
                            .collect(Collectors.toMap(
                                    state -> state.submission().deploymentKey(), state -> state, (first, _) -> first));
            Map<DeploymentKey, Monitored> rows =
                    new MonitoredTable(tx).current().stream().collect(Collectors.toMap(Monitored::key, row -> row));
            var summaries = new Summaries(tx, now());
            return Stream.concat(
                            owners.keySet().stream(), rows.keySet().stream().filter(key -> !key.owned()))
                    .sorted(Comparator.comparing(DeploymentKey::name)
                            .thenComparing(DeploymentKey::target)
                            .thenComparing(DeploymentKey::origin))
                    .map(key -> summaries.of(key, owners.get(key), rows.get(key)))
                    .toList();
        });
    }

    public DeploymentSummary summary(DeploymentKey key) {
        return store.read(tx -> new Summaries(tx, now())
                .of(
                        key,
                        owner(tx, key).orElse(null),
                        new MonitoredTable(tx).find(key).orElse(null)));
    }

    /**
     * For a command: looks once at each target that no engine monitors, and reads what its Prometheus has kept meanwhile.
     *
     * @return why some could not be asked
     */
    public List<Problem> refresh(@Nullable String target) {
        if (!writable()) {
            return List.of();
        }
        return targets.names().stream()
                .filter(name -> target == null || name.equals(targets.fullName(target)))
                .gather(Gatherers.mapConcurrent(
                        8,
                        name -> store.read(tx ->
                                        tx.ifReadable(() -> targets.named(name).id()))
                                .flatMap(id -> new TargetMonitor(store, targets, id, null).look())))
                .flatMap(Optional::stream)
                .map(store.secrets()::redact)
                .toList();
    }

    /** For a command, since with no engine at all nothing else would notice. */
    public void checkCoverage() {
        if (writable()) {
            new Coverage(store).check();
        }
    }

    /**
     * @param server a deployment's name or path, or a submission's id
     * @param target null for any
     * @throws BadInputException unless there is exactly one, or one that still serves
     */
    public DeploymentKey find(String server, @Nullable String target) {
        return store.read(tx -> {
            var serving = new LinkedHashMap<DeploymentKey, Boolean>();
            new MonitoredTable(tx).named(server).forEach(row -> serving.put(row.key(), row.goneAt() == null));
            new DeploymentTable(tx)
                    .named(server)
                    .forEach(deployment -> serving.put(DeploymentKey.of(deployment), deployment.endpoint() != null));
            serving.keySet().removeIf(key -> target != null && !key.target().equals(targets.fullName(target)));
            List<DeploymentKey> keys = serving.keySet().stream()
                    .filter(key -> serving.getOrDefault(key, false) || !serving.containsValue(true))
                    .toList();
            List<DeploymentKey> exact =
                    keys.stream().filter(key -> key.path().equals(server)).toList();
            if (keys.size() == 1 || (target != null && exact.size() == 1)) {
                return keys.size() == 1 ? keys.getFirst() : exact.getFirst();
            }
            throw new BadInputException(
                    keys.isEmpty()
                            ? "There is no deployment " + Fields.quote(server) + (target == null ? "" : " on " + target)
                                    + ". See `paddock deployments`."
                            : "Several deployments have that name. Give one of: "
                                    + keys.stream()
                                            .map(key -> key.path() + " --target " + key.target())
                                            .collect(joining("; "))
                                    + ".");
        });
    }

    /** @param subject a target's name, or what {@link #find} takes */
    public AlertScope scope(String subject, @Nullable String target) {
        return target == null && targets.names().contains(targets.fullName(subject))
                ? AlertScope.of(targets.fullName(subject))
                : AlertScope.of(find(subject, target));
    }

    /** One of its submissions, and if possible one that is serving. */
    static Optional<SubmissionState> owner(Transaction tx, DeploymentKey key) {
        return deployment(tx, key)
                .map(deployment -> deployment.users().stream()
                        .map(new SubmissionSearch(tx)::state)
                        .filter(SubmissionState::serving)
                        .findFirst()
                        .orElseGet(() -> new SubmissionSearch(tx).state(deployment.createdFor())));
    }

    static Optional<Deployment> deployment(Transaction tx, DeploymentKey key) {
        return key.owned() ? new DeploymentTable(tx).named(key.name()).stream().findFirst() : Optional.empty();
    }

    /** Those that need an owned deployment's server, or the last one that did. */
    public List<SubmissionState> users(DeploymentKey key) {
        return store.read(tx -> Optional.of(deployment(tx, key).stream()
                        .flatMap(deployment -> deployment.users().stream())
                        .map(new SubmissionSearch(tx)::state)
                        .toList())
                .filter(users -> !users.isEmpty())
                .orElseGet(() -> owner(tx, key).stream().toList()));
    }

    private boolean writable() {
        return store.whyReadOnly().isEmpty()
                && store.read(tx -> !new TargetTable(tx).isSample()
                        && new WorkspaceTable(tx).copiedTo().isEmpty());
    }

    /** Reads once what all summaries share. */
    private record Summaries(Transaction tx, Instant now, Map<AlertScope, List<Alert>> alerts, GpuPrices prices) {
        Summaries(Transaction tx, Instant now) {
            this(
                    tx,
                    now,
                    new AlertTable(tx).open().stream().collect(Collectors.groupingBy(Alert::scope)),
                    new PriceTable(tx).all());
        }

        DeploymentSummary of(DeploymentKey key, @Nullable SubmissionState owner, @Nullable Monitored row) {
            DeploymentStatus status = row == null ? null : row.status();
            return new DeploymentSummary(
                    key,
                    owner,
                    key.owned() || row == null ? null : row.watch(),
                    status,
                    MetricPoint.rollUp(
                            new MetricTable(tx)
                                    .read(key, TimeRange.last(DeploymentSummary.TREND, now), Resolution.TICKS),
                            DeploymentSummary.TREND_STEP),
                    alerts.getOrDefault(AlertScope.of(key), List.of()),
                    status == null || status.gpus() == 0 ? null : prices.of(status.gpuType(), status.gpus()),
                    owner != null ? !owner.serving() : row == null || row.goneAt() != null,
                    now);
        }
    }
}
