package dev.paddock.services.monitoring;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.deployment.ServerShare;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.cost.CostRow;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.GpuUsageTable;
import dev.paddock.services.deployment.HoldTable;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.monitoring.metrics.Resolution;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.TargetTable;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Adds up what deployments have used in a period. */
final class CostTally {
    private static final String NO_DEVELOPER = "(watched)";

    private final Transaction tx;
    private final TimeRange range;
    private final Instant now;
    private final CostRow.By by;
    private final GpuPrices prices;
    /** By target, for GPUs whose type was never seen. */
    private final Map<String, String> assumedTypes;

    private final Map<String, CostRow> rows = new HashMap<>();
    private final Set<String> unpriced = new TreeSet<>();

    CostTally(Transaction tx, TimeRange range, Instant now, CostRow.By by) {
        this.tx = tx;
        this.range = range;
        this.now = now;
        this.by = by;
        prices = new PriceTable(tx).all();
        assumedTypes = new TargetTable(tx)
                .all().stream()
                        .collect(Collectors.toMap(
                                ClusterSettings::name,
                                target -> target.optional(TargetField.GPU_TYPE)
                                        .orElse(target.text(TargetField.GPU_RESOURCE))));
    }

    /** Its server's metrics do not tell its submissions apart, so tokens and idle time are divided as the GPU-hours are. */
    void add(DeploymentKey key, List<GpuUsageTable.Usage> stretches) {
        // Nobody knows whether a watched one is still there once its target is no longer looked at.
        Instant known = key.owned()
                ? now
                : new MonitoredTable(tx)
                        .find(key)
                        .map(Monitored::status)
                        .map(DeploymentStatus::seenAt)
                        .orElse(now);
        Function<TimeRange, Map<String, Double>> secondsByName = divider(key);
        var used = new HashMap<String, CostRow>();
        for (GpuUsageTable.Usage stretch : stretches) {
            String type = stretch.gpuType().isEmpty()
                    ? assumedTypes.getOrDefault(key.target(), GpuPrices.ANY)
                    : stretch.gpuType();
            Instant from = Collections.max(List.of(range.from(), stretch.startsAt()));
            var held = new TimeRange(
                    from,
                    from.plus(range.overlap(
                            new TimeRange(stretch.startsAt(), Objects.requireNonNullElse(stretch.endsAt(), known)))));
            if (prices.of(type, 1) == null) {
                unpriced.add(type);
            }
            secondsByName.apply(held).forEach((name, seconds) -> {
                double hours = stretch.gpus() * seconds / 3600;
                used.merge(name, new CostRow(name, hours, prices.of(type, hours), 0, 0, 0.0, 0), CostRow::plus);
            });
        }
        used.values().removeIf(row -> row.gpuHours() == 0);
        if (!used.isEmpty()) {
            double hours = used.values().stream().mapToDouble(CostRow::gpuHours).sum();
            MetricPoint total = MetricPoint.sum(new MetricTable(tx).read(key, range, Resolution.of(range, now)));
            used.forEach((name, row) -> rows.merge(name, withMetrics(row, total, hours), CostRow::plus));
        }
    }

    Costs.Report report() {
        return new Costs.Report(
                rows.values().stream()
                        .sorted(Comparator.comparingDouble((CostRow row) -> -row.gpuHours())
                                .thenComparing(CostRow::name))
                        .toList(),
                unpriced);
    }

    private Function<TimeRange, Map<String, Double>> divider(DeploymentKey key) {
        Deployment deployment = Fleet.deployment(tx, key).orElse(null);
        if (deployment == null || by == CostRow.By.TARGET) {
            String name = switch (by) {
                case TARGET -> key.target();
                case SUBMISSION -> key.name() + " on " + key.target();
                case DEVELOPER -> NO_DEVELOPER;
            };
            return held -> Map.of(name, held.length().toMillis() / 1000.0);
        }
        List<ServerShare> shares = new HoldTable(tx).shares(deployment.name());
        return held -> ServerShare.seconds(shares, held.from(), held.to(), deployment.createdFor()).entrySet().stream()
                .collect(Collectors.toMap(share -> nameOf(share.getKey()), Map.Entry::getValue, Double::sum));
    }

    private String nameOf(SubmissionId id) {
        return by == CostRow.By.SUBMISSION
                ? id.toString()
                : Objects.requireNonNullElse(
                        new SubmissionTable(tx).get(id).spec().developerUid(), NO_DEVELOPER);
    }

    /** @param allHours of the deployment, of which the row has a part */
    private static CostRow withMetrics(CostRow used, MetricPoint total, double allHours) {
        double monitored = total.orZero(Metric.GPU_SECONDS) / 3600.0;
        // A step at the range's edge may reach beyond it.
        double part = used.gpuHours() / Math.max(monitored, allHours);
        return new CostRow(
                used.name(),
                used.gpuHours(),
                used.cost(),
                monitored * part,
                total.orZero(Metric.IDLE_GPU_SECONDS) / 3600.0 * part,
                used.cost() == null ? null : used.cost() * monitored * part / used.gpuHours(),
                Math.round(total.orZero(Metric.GENERATED_TOKENS) * part));
    }
}
