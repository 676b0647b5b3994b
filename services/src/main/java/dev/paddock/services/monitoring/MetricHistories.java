package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.history.EventType;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.serving.LogExcerpt;
import dev.paddock.model.monitoring.serving.MetricHistory;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.deployment.TestTrafficTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.CsvRows;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.monitoring.alerts.AlertSettingTable;
import dev.paddock.services.monitoring.alerts.AlertTable;
import dev.paddock.services.monitoring.metrics.MetricTable;
import dev.paddock.services.monitoring.metrics.Resolution;
import dev.paddock.services.targets.Workloads;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a deployment did and printed over time. */
public record MetricHistories(Fleet fleet) {
    /** About one for each pixel of a chart. */
    public static final int CHART_POINTS = 360;

    private static final List<Integer> STEPS =
            List.of(15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400);
    private static final int MAX_MARKERS = 200;
    private static final int LINES_BEFORE = 100;
    private static final int LINES_AFTER = 400;
    private static final Duration OUTPUT_BEFORE = Duration.ofMinutes(2);

    public MetricHistory last(DeploymentKey key, Duration length, int mostPoints) {
        return of(key, TimeRange.last(length, fleet.now()), mostPoints);
    }

    public MetricHistory of(DeploymentKey key, TimeRange range, int mostPoints) {
        return fleet.store().read(tx -> {
            Resolution resolution = Resolution.of(range, fleet.now());
            List<MetricPoint> points = new MetricTable(tx).read(key, range, resolution);
            int interval = new MonitoredTable(tx)
                    .find(key)
                    .map(Monitored::status)
                    .map(DeploymentStatus::interval)
                    .orElse(MetricPoint.TICK);
            long least = Math.max(
                    Math.max(resolution.step(), interval), range.length().toSeconds() / mostPoints);
            int step = STEPS.stream()
                    .filter(seconds -> seconds >= least)
                    .findFirst()
                    .orElse(STEPS.getLast());
            SubmissionId owner =
                    Fleet.deployment(tx, key).map(Deployment::createdFor).orElse(null);
            return new MetricHistory(
                    key,
                    owner,
                    range,
                    step,
                    MetricPoint.rollUp(points, step),
                    MetricPoint.sum(points),
                    budget(tx, key),
                    markers(tx, key, owner, range, points),
                    new TestTrafficTable(tx)
                            .on(key.target(), range.from()).getOrDefault(key, List.of()).stream()
                                    .filter(test -> test.from().isBefore(range.to()))
                                    .toList());
        });
    }

    public static SafeFiles.Content csv(MetricHistory history) {
        return out -> {
            CsvRows.write(
                    out,
                    Stream.concat(
                                    Stream.of("deployment", "target"),
                                    history.fields(MetricPoint.empty(0)).keySet().stream())
                            .toArray());
            for (MetricPoint point : history.points()) {
                CsvRows.write(
                        out,
                        Stream.<@Nullable Object>concat(
                                        Stream.of(
                                                history.key().name(),
                                                history.key().target()),
                                        history.fields(point).values().stream())
                                .toArray());
            }
        };
    }

    /** An owned one's lines come from the store, and a watched one's from its pods. One that is known by its URL has none. */
    public LogExcerpt log(DeploymentKey key, Instant moment, ZoneId zone) {
        Store store = fleet.store();
        if (key.owned()) {
            return store.read(tx -> {
                SubmissionId id = Fleet.deployment(tx, key).orElseThrow().createdFor();
                long at = new LogTable(tx).firstAt(id, moment);
                var lines = new ArrayList<LogLine>();
                new LogTable(tx).scan(id, Math.max(1, at - LINES_BEFORE), at + LINES_AFTER, lines::add);
                return LogExcerpt.of(
                        lines.stream().map(line -> line.format(zone)).toList(),
                        lines.stream().map(LogLine::level).toList(),
                        (int) lines.stream()
                                .filter(line -> line.sequence() < at)
                                .count());
            });
        }
        List<Workloads.Line> lines = key.origin() == DeploymentKey.Origin.URL
                        || !TargetId.parse(key.target()).isCluster()
                ? List.of()
                : fleet.targets().cluster(key.target()).outputOf(key, moment.minus(OUTPUT_BEFORE));
        List<Instant> before = lines.stream()
                .map(line -> requireNonNull(line.time()))
                .filter(moment::isAfter)
                .toList();
        var excerpt = LogExcerpt.of(
                lines.stream()
                        .map(line -> Units.timestamp(line.time(), zone) + "  "
                                + store.secrets().redact(line.text()))
                        .toList(),
                lines.stream().map(Workloads.Line::level).toList(),
                before.size());
        // A server in a crash loop has only the lines of its last start, which may be far from any moment.
        return before.isEmpty() || before.getLast().isBefore(moment.minus(OUTPUT_BEFORE))
                ? excerpt.atFirstError()
                : excerpt;
    }

    private double budget(Transaction tx, DeploymentKey key) {
        return Optional.ofNullable(
                        new AlertSettingTable(tx).of(AlertScope.of(key)).latencyBudgetS())
                .orElseGet(() -> fleet.targets().names().contains(key.target())
                        ? fleet.targets().named(key.target()).profiling().budgetS()
                        : LoadPlan.BUDGET_SECONDS);
    }

    private static List<MetricHistory.Marker> markers(
            Transaction tx,
            DeploymentKey key,
            @Nullable SubmissionId owner,
            TimeRange range,
            List<MetricPoint> points) {
        Stream<MetricHistory.Marker> deployed = Optional.ofNullable(owner).stream()
                .flatMap(id -> new EventTable(tx).of(id).stream())
                .filter(entry -> entry.type() == EventType.DEPLOYED && entry.at() != null && range.contains(entry.at()))
                .map(entry -> new MetricHistory.Marker(
                        requireNonNull(entry.at()), MetricHistory.Marker.Type.DEPLOYED, "Deployed"));
        Stream<MetricHistory.Marker> alerts = new AlertTable(tx)
                .of(AlertScope.of(key), range).stream()
                        .map(alert -> new MetricHistory.Marker(
                                alert.since(),
                                MetricHistory.Marker.Type.ALERT,
                                "Alert: " + alert.rule().title()));
        // A crash loop has thousands of restarts, of which the latest are enough.
        return Stream.of(deployed, alerts, MetricHistory.markersIn(points).reversed().stream())
                .flatMap(some -> some.limit(MAX_MARKERS))
                .sorted(Comparator.comparing(MetricHistory.Marker::at))
                .toList();
    }
}
