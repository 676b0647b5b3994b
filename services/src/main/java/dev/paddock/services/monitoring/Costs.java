package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.cost.CostRow;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.monitoring.cost.ModelValue;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.GpuUsageTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.CsvRows;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.monitoring.metrics.Resolution;
import dev.paddock.services.targets.TargetTable;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What GPUs have cost, at today's prices. */
public record Costs(Fleet fleet, String actor) {
    public static final Topic TOPIC = PriceTable.TOPIC;
    private static final String NO_DEVELOPER = "(watched)";

    /** @param unpriced the GPU types in it that have no price */
    public record Report(List<CostRow> rows, Set<String> unpriced) {
        public SafeFiles.Content csv() {
            return out -> {
                CsvRows.write(out, CostRow.FIELDS.toArray());
                for (CostRow row : rows) {
                    CsvRows.write(out, row.fields().values().toArray());
                }
            };
        }
    }

    public GpuPrices prices() {
        return fleet.store().read(tx -> new PriceTable(tx).all());
    }

    public void setPrice(GpuPrices.Change change) {
        fleet.store().update(tx -> {
            new PriceTable(tx).set(change);
            new EventTable(tx)
                    .add(
                            actor,
                            "price set",
                            null,
                            change.gpuType()
                                    + (change.price() == null
                                            ? " has no price"
                                            : " costs " + Units.plain(change.price()) + " a GPU-hour"));
        });
    }

    /** The most GPU-hours first. */
    public Report report(TimeRange range, CostRow.By by) {
        return fleet.store().read(tx -> {
            GpuPrices prices = new PriceTable(tx).all();
            Map<String, String> assumed = new TargetTable(tx)
                    .all().stream()
                            .collect(Collectors.toMap(
                                    ClusterSettings::name,
                                    target -> target.optional(TargetField.GPU_TYPE)
                                            .orElse(target.text(TargetField.GPU_RESOURCE))));
            Instant now = fleet.now();
            var rows = new HashMap<String, CostRow>();
            var unpriced = new TreeSet<String>();
            new GpuUsageTable(tx)
                    .within(range).stream()
                            .collect(Collectors.groupingBy(GpuUsageTable.Usage::key))
                            .forEach((key, stretches) -> {
                                // Nobody knows whether a watched one is still there once its target is no longer looked
                                // at.
                                Instant known = key.owned()
                                        ? now
                                        : new MonitoredTable(tx)
                                                .find(key)
                                                .map(Monitored::status)
                                                .map(DeploymentStatus::seenAt)
                                                .orElse(now);
                                String name = name(tx, key, by);
                                CostRow used = new CostRow(name, 0, 0.0, 0, 0, 0.0, 0);
                                for (GpuUsageTable.Usage stretch : stretches) {
                                    String type = stretch.gpuType().isEmpty()
                                            ? assumed.getOrDefault(key.target(), GpuPrices.ANY)
                                            : stretch.gpuType();
                                    double hours = stretch.gpus()
                                            * range.overlap(new TimeRange(
                                                            stretch.startsAt(),
                                                            requireNonNullElse(stretch.endsAt(), known)))
                                                    .toMillis()
                                            / 3.6e6;
                                    Double cost = prices.of(type, hours);
                                    if (cost == null) {
                                        unpriced.add(type);
                                    }
                                    used = used.plus(new CostRow(name, hours, cost, 0, 0, 0.0, 0));
                                }
                                if (used.gpuHours() > 0) {
                                    rows.merge(
                                            name,
                                            withMetrics(
                                                    used,
                                                    MetricPoint.sum(new MetricTable(tx)
                                                            .read(key, range, Resolution.of(range, now)))),
                                            CostRow::plus);
                                }
                            });
            return new Report(
                    rows.values().stream()
                            .sorted(Comparator.comparingDouble((CostRow row) -> -row.gpuHours())
                                    .thenComparing(CostRow::name))
                            .toList(),
                    unpriced);
        });
    }

    /** Of the rated submissions that have a profile on priced GPUs, the cheapest first. */
    public List<ModelValue> values(List<Standing> standings) {
        GpuPrices prices = prices();
        // Ratings of different groups have never met, and cannot be compared.
        return ModelValue.ranked(standings.stream()
                .filter(standing -> standing.rating().group() == 1)
                .flatMap(standing -> Optional.ofNullable(standing.state())
                        .flatMap(state -> state.profile()
                                .flatMap(profile -> ModelValue.of(
                                        state.id(), standing.rating().elo(), profile, prices)))
                        .stream())
                .toList());
    }

    private static CostRow withMetrics(CostRow used, MetricPoint total) {
        double monitored = total.orZero(Metric.GPU_SECONDS) / 3600.0;
        // A step at the range's edge may reach beyond it.
        double inside = monitored > used.gpuHours() ? used.gpuHours() / monitored : 1;
        return new CostRow(
                used.name(),
                used.gpuHours(),
                used.cost(),
                monitored * inside,
                total.orZero(Metric.IDLE_GPU_SECONDS) / 3600.0 * inside,
                used.cost() == null ? null : used.cost() * monitored * inside / used.gpuHours(),
                Math.round(total.orZero(Metric.GENERATED_TOKENS) * inside));
    }

    private static String name(Transaction tx, DeploymentKey key, CostRow.By by) {
        return switch (by) {
            case TARGET -> key.target();
            case SUBMISSION ->
                Fleet.owner(tx, key).map(owner -> owner.id().toString()).orElse(key.name() + " on " + key.target());
            case DEVELOPER ->
                Fleet.owner(tx, key)
                        .map(owner -> owner.submission().spec().developerUid())
                        .orElse(NO_DEVELOPER);
        };
    }
}
