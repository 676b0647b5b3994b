package dev.paddock.app.monitoring;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.services.db.Store;
import dev.paddock.services.deployment.GpuUsageTable;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.monitoring.metrics.Resolution;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;

/** For .ci/benchmarks/monitoring.py: gives each deployment in a store 30 days of past, drawn at random from the fleet's own points. */
public final class MonthOfMetrics {
    private MonthOfMetrics() {}

    public static void main(String[] args) {
        try (Store store = Store.open(Path.of(args[0]), InstantSource.system(), new Secrets(Map.of()))) {
            var recent = TimeRange.last(Duration.ofHours(1), store.now());
            Map<DeploymentKey, List<MetricPoint>> scraped = store.read(tx -> new GpuUsageTable(tx)
                    .within(recent).stream()
                            .map(GpuUsageTable.Usage::key)
                            .distinct()
                            .collect(Collectors.toMap(
                                    key -> key,
                                    key -> new MetricTable(tx)
                                            .read(key, recent, Resolution.TICKS).stream()
                                                    .filter(point -> point.has(Metric.SECONDS))
                                                    .toList())));
            // Many more than an hour has, so that a block cannot be deflated for repeating itself.
            List<MetricPoint> ticks =
                    scraped.values().stream().flatMap(List::stream).toList();
            List<MetricPoint> sums = ticks.stream()
                    .gather(Gatherers.windowSliding(20))
                    .map(MetricPoint::sum)
                    .toList();
            var random = new Random(1);
            scraped.forEach((key, own) -> {
                long end = own.getFirst().time() - MetricPoint.TICK;
                long dayAgo = MetricPoint.floor(end - Duration.ofHours(26).toSeconds(), 3600);
                List<MetricPoint> past = LongStream.iterate(
                                dayAgo - Duration.ofDays(29).toSeconds(),
                                time -> time < end,
                                time -> time + (time < dayAgo ? 300 : MetricPoint.TICK))
                        .mapToObj(time -> {
                            List<MetricPoint> pool = time < dayAgo ? sums : ticks;
                            return pool.get(random.nextInt(pool.size())).at(time);
                        })
                        .toList();
                store.update(tx -> {
                    new MetricTable(tx).add(Map.of(key, past));
                    new MetricTable(tx).pack(key);
                    new MetricTable(tx).expire();
                });
            });
        }
    }
}
