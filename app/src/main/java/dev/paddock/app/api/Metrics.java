package dev.paddock.app.api;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.submission.Status;
import dev.paddock.model.text.Units;
import dev.paddock.services.Services;
import dev.paddock.services.engine.Engines;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Prometheus reads. The gauges are the whole workspace's, and the requests this engine's own. */
final class Metrics {
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Histogram requests = Histogram.builder()
            .name("paddock_http_request_seconds")
            .help("This engine's API requests")
            .labelNames("route", "status")
            .classicOnly()
            .withoutExemplars()
            .register(registry);

    Metrics(Services services) {
        gauge(
                "paddock_submissions",
                "Submissions",
                "status",
                Stream.of(Status.values()).map(Units::word).toList(),
                () -> services.submissions().ownCounts().entrySet().stream()
                        .collect(Collectors.toMap(count -> Units.word(count.getKey()), Map.Entry::getValue)));
        gauge(
                "paddock_open_runs",
                "Each submission's run in hand or next in line",
                "state",
                Stream.of(RunState.values())
                        .filter(RunState::open)
                        .map(Units::word)
                        .toList(),
                () -> count(services.submissions().active().stream()
                        .flatMap(state -> state.nextRun().stream())
                        .map(run -> Units.word(run.shownState()))));
        gauge(
                "paddock_engines",
                "Living engines",
                "kind",
                Stream.of(EngineRole.Mode.values()).map(Units::word).toList(),
                () -> count(services.engines().list().stream()
                        .filter(Engines.EngineStatus::alive)
                        .map(engine -> Units.word(engine.role().kind()))));
        gauge(
                "paddock_models_not_answering",
                "Deployed models that do not answer",
                () -> services.submissions().active().stream()
                        .filter(state -> state.submission().notAnswering())
                        .count());
        gauge(
                "paddock_unsent_alerts",
                "Alerts that the webhook has yet to accept",
                () -> services.history().unsentAlerts());
        gauge(
                "paddock_heap_bytes",
                "This engine's heap in use",
                () -> Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }

    void observe(String route, int status, long nanos) {
        requests.labelValues(route, String.valueOf(status)).observe(nanos / 1e9);
    }

    /** In Prometheus's text format. */
    byte[] scrape(Call call) {
        var out = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(out, registry.scrape());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        call.http.contentType(PrometheusTextFormatWriter.CONTENT_TYPE);
        return out.toByteArray();
    }

    private void gauge(String name, String help, LongSupplier value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .callback(report -> report.call((double) value.getAsLong()))
                .register(registry);
    }

    /** Every label is given, so that an alert on it sees zero and not nothing. */
    private void gauge(
            String name, String help, String label, List<String> labels, Supplier<Map<String, Long>> values) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(label)
                .callback(report -> {
                    Map<String, Long> now = values.get();
                    labels.forEach(
                            each -> report.call(now.getOrDefault(each, 0L).doubleValue(), each));
                })
                .register(registry);
    }

    private static Map<String, Long> count(Stream<String> labels) {
        return labels.collect(Collectors.groupingBy(label -> label, Collectors.counting()));
    }
}
