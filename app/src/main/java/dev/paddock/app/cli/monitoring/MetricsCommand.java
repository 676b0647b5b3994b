package dev.paddock.app.cli.monitoring;

import dev.paddock.app.cli.Cli;
import dev.paddock.model.monitoring.Buckets;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.serving.MetricHistory;
import dev.paddock.model.monitoring.serving.MetricPanel;
import dev.paddock.model.text.Units;
import dev.paddock.services.monitoring.MetricHistories;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "metrics", description = "A deployment's requests, errors, latency and tokens over a period.")
final class MetricsCommand implements Runnable {
    private static final int MARKERS_SHOWN = 20;

    @Mixin
    private MetricsOptions options;

    private final Cli cli;

    MetricsCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public void run() {
        MetricHistory history = options.read(cli, MetricHistories.CHART_POINTS);
        if (cli.json) {
            var json = new LinkedHashMap<String, @Nullable Object>();
            json.put("name", history.key().name());
            json.put("target", history.key().target());
            json.put("from", history.range().from().toString());
            json.put("to", history.range().to().toString());
            json.putAll(MetricHistory.figures(history.total()));
            json.put("step_s", history.step());
            json.put("series", history.points().stream().map(history::fields).toList());
            cli.terminal.json(json);
        } else {
            print(history);
        }
        cli.services().fleet().summary(history.key()).remark().ifPresent(cli.terminal::note);
    }

    private void print(MetricHistory history) {
        MetricPoint total = history.total();
        ZoneId zone = ZoneId.systemDefault();
        cli.terminal.result(history.key().name() + " on " + history.key().target() + ", from "
                + Units.timestamp(history.range().from(), zone) + " to "
                + Units.timestamp(history.range().to(), zone));
        var rows = new ArrayList<List<String>>();
        BiConsumer<String, Metric> count = (title, metric) ->
                rows.add(List.of(title, total.has(metric) ? Units.number(total.raw(metric)) : Units.MISSING));
        count.accept("Requests", Metric.REQUESTS);
        count.accept("Errors", Metric.ERRORS);
        count.accept("Tokens generated", Metric.GENERATED_TOKENS);
        count.accept("Restarts", Metric.RESTARTS);
        Stream.of(50, 95, 99)
                .forEach(rank -> rows.add(List.of(
                        "Latency p" + rank,
                        total.latency()
                                .percentile(rank / 100.0)
                                .map(Buckets.Percentile::inFull)
                                .orElse(Units.MISSING))));
        rows.add(List.of(
                "First token p95",
                total.firstToken()
                        .percentile(0.95)
                        .map(Buckets.Percentile::inFull)
                        .orElse(Units.MISSING)));
        Stream.of(MetricPanel.QUEUE, MetricPanel.CACHE, MetricPanel.GPU)
                .filter(panel -> panel.appliesTo(history))
                .forEach(panel -> rows.add(
                        List.of(panel.title(), panel.readout(total).isEmpty() ? Units.MISSING : panel.readout(total))));
        rows.add(List.of("Counted for", Units.duration(Duration.ofSeconds(total.orZero(Metric.SECONDS)))));
        cli.terminal.table(rows);
        history.markers().reversed().stream()
                .limit(MARKERS_SHOWN)
                .forEach(marker -> cli.terminal.result(Units.timestamp(marker.at(), zone) + "  " + marker.text()));
        cli.terminal.note(
                total.has(Metric.SECONDS)
                        ? history.counting()
                                + (history.tests().isEmpty() ? "" : " They include Paddock's own test traffic.")
                        : "Nothing was counted in this period. Metrics are counted while the window or `paddock engine` runs.");
    }
}
