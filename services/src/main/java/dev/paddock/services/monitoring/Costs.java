package dev.paddock.services.monitoring;

import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.cost.CostRow;
import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.monitoring.cost.ModelValue;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.deployment.GpuUsageTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.CsvRows;
import dev.paddock.services.io.SafeFiles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What GPUs have cost, at today's prices. */
public record Costs(Fleet fleet, String actor) {
    public static final Topic TOPIC = PriceTable.TOPIC;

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
        return report(range, by, null);
    }

    /** @param target null for every target */
    public Report report(TimeRange range, CostRow.By by, @Nullable String target) {
        return fleet.store().read(tx -> {
            var tally = new CostTally(tx, range, fleet.now(), by);
            new GpuUsageTable(tx)
                    .within(range).stream()
                            .filter(usage ->
                                    target == null || target.equals(usage.key().target()))
                            .collect(Collectors.groupingBy(GpuUsageTable.Usage::key))
                            .forEach(tally::add);
            return tally.report();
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
}
