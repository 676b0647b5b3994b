package dev.paddock.views.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.monitoring.serving.LatencyComparison;
import dev.paddock.model.monitoring.serving.LogExcerpt;
import dev.paddock.model.monitoring.serving.MetricHistory;
import dev.paddock.model.monitoring.serving.MetricPanel;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.load.StressRounds;
import dev.paddock.services.monitoring.Fleet;
import dev.paddock.services.monitoring.MetricHistories;
import dev.paddock.services.monitoring.alerts.Alerts;
import dev.paddock.views.chart.ChartsViewModel;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** One deployment: its state now, and its metrics and its log over the chosen range. */
public final class DeploymentViewModel {
    private static final Duration SHORTEST_ZOOM = Duration.ofMinutes(2);

    /** What is drawn, made off the JavaFX thread. */
    record Drawn(MetricHistory history, ZoneOffset offset, Map<MetricPanel, Chart> charts, Chart histogram) {}

    final ObjectProperty<Period> period = new SimpleObjectProperty<>(Period.HOUR);
    final ObjectProperty<ServingNavigation.DeploymentPage> page =
            new SimpleObjectProperty<>(ServingNavigation.DeploymentPage.METRICS);

    /** On the charts' own axis. */
    final ObjectProperty<@Nullable Double> cursor = new SimpleObjectProperty<>();

    final Live<Drawn> metrics;
    final Live<LogExcerpt> log;
    final ViewContext context;
    private final MetricHistories histories;
    private final StressRounds rounds;
    private final ObservableValue<@Nullable DeploymentKey> key;
    private final ObjectProperty<@Nullable DeploymentSummary> summary = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable Drawn> drawn = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable TimeRange> zoom = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable Instant> moment = new SimpleObjectProperty<>();
    private final ObjectProperty<LogExcerpt> excerpt = new SimpleObjectProperty<>(LogExcerpt.EMPTY);

    public DeploymentViewModel(
            ViewContext context,
            MetricHistories histories,
            StressRounds rounds,
            FleetViewModel fleet,
            ObservableValue<Boolean> showing) {
        this.context = context;
        this.histories = histories;
        this.rounds = rounds;
        key = fleet.selected;
        metrics = new Live<>(context.tasks(), drawn::set);
        log = new Live<>(context.tasks(), excerpt::set);
        var state = new Live<DeploymentSummary>(context.tasks(), summary::set);
        key.subscribe(chosen -> {
            // Nothing of the one before may be acted on, or pass for this one's.
            summary.set(null);
            drawn.set(null);
            state.show(chosen == null ? null : () -> histories.fleet().summary(chosen));
            readMetrics();
            readLog();
        });
        period.subscribe((_, _) -> zoomOut());
        page.subscribe((_, _) -> readLog());
        moment.subscribe((_, _) -> readLog());
        state.followWhile(showing, context.changes(), Fleet.TOPIC, Alerts.TOPIC, Topic.STATE);
        metrics.followWhile(showing, context.changes(), Fleet.TOPIC, Alerts.TOPIC);
        state.ageWhile(showing, context, Fleet.QUIET);
        metrics.ageWhile(showing, context, Fleet.QUIET);
    }

    /** @param at null for now; otherwise the range grows to hold it */
    public void open(ServingNavigation.DeploymentPage wanted, @Nullable Instant at) {
        if (at != null) {
            Instant now = Optional.ofNullable(summary.get())
                    .map(DeploymentSummary::now)
                    .orElse(context.now().getValue());
            period.set(Period.OF_CHARTS.stream()
                    .filter(one -> one.compareTo(period.get()) >= 0
                            && now.minus(one.length()).isBefore(at))
                    .findFirst()
                    .orElse(Period.MONTH));
        }
        zoomOut();
        moment.set(at);
        page.set(wanted);
    }

    /** Null while it is read. */
    ObservableValue<@Nullable DeploymentSummary> summary() {
        return summary;
    }

    ObservableValue<@Nullable Drawn> drawn() {
        return drawn;
    }

    ObservableValue<LogExcerpt> excerpt() {
        return excerpt;
    }

    ObservableValue<Boolean> zoomed() {
        return zoom.isNotNull();
    }

    void zoomTo(Chart.Span span) {
        Instant from = instant(span.from());
        zoom.set(new TimeRange(from, Collections.max(List.of(instant(span.to()), from.plus(SHORTEST_ZOOM)))));
        readMetrics();
    }

    void zoomOut() {
        zoom.set(null);
        readMetrics();
    }

    /** Shows the log at the cursor. */
    void chooseMoment() {
        Optional.ofNullable(cursor.get()).ifPresent(at -> {
            moment.set(instant(at));
            page.set(ServingNavigation.DeploymentPage.LOGS);
        });
    }

    void showLatestLog() {
        moment.set(null);
        readLog();
    }

    boolean atChosenMoment() {
        return moment.get() != null;
    }

    ObservableValue<String> logCaption() {
        return moment.map(at -> "The lines nearest to " + time(at) + ".")
                .orElse("The latest lines. Click a chart for those of another moment.");
    }

    /** The figures at the cursor, or else of the whole range. */
    ObservableValue<String> readout(MetricPanel panel) {
        return atCursor((history, point) -> panel.readout(history.total()).isEmpty()
                ? panel.absence(history)
                : point.map(panel::readout).filter(text -> !text.isEmpty()).orElse(Units.MISSING));
    }

    ObservableValue<String> headline() {
        return atCursor((history, found) -> {
            Double at = cursor.get();
            String when = at == null
                    ? time(history.range().from()) + " to "
                            + time(history.range().to())
                    : time(found.map(point -> Instant.ofEpochSecond(point.time()))
                            .orElse(instant(at)));
            return when + " · "
                    + found.filter(point -> point.has(Metric.REQUESTS))
                            .map(point -> Units.count(point.raw(Metric.REQUESTS), "request")
                                    + (point.has(Metric.ERRORS)
                                            ? " · " + Units.count(point.raw(Metric.ERRORS), "error")
                                            : "")
                                    + point.latency()
                                            .percentile(0.95)
                                            .map(p95 -> " · p95 " + p95.inFull())
                                            .orElse("")
                                    + (at != null && history.tested(point) ? " · with Paddock's own test traffic" : ""))
                            .orElse(
                                    history.total().has(Metric.SECONDS)
                                                    && !history.total().has(Metric.REQUESTS)
                                            ? "this server does not report its requests"
                                            : "no requests were counted");
        });
    }

    String time(@Nullable Instant instant) {
        return Units.timestamp(instant, context.zone());
    }

    void exportCsv() {
        MetricHistory shown = requireNonNull(drawn.get()).history();
        context.saveText(
                shown.key().name() + "-metrics.csv",
                () -> MetricHistories.csv(histories.of(shown.key(), shown.range(), Integer.MAX_VALUE)));
    }

    void savePicture(Chart chart, Function<Chart, ChartsViewModel.Picture> camera) {
        new ChartsViewModel(context, new SimpleObjectProperty<>(List.of(chart)), key.map(DeploymentKey::name))
                .save(camera);
    }

    private ObservableValue<String> atCursor(BiFunction<MetricHistory, Optional<MetricPoint>, String> words) {
        return Bindings.createStringBinding(
                () -> {
                    Drawn shown = drawn.get();
                    Double at = cursor.get();
                    return shown == null
                            ? ""
                            : words.apply(
                                    shown.history(),
                                    at == null
                                            ? Optional.of(shown.history().total())
                                            : shown.history().at(instant(at)));
                },
                drawn,
                cursor);
    }

    private Instant instant(double x) {
        return Instant.ofEpochSecond(
                Math.round(x) - requireNonNull(drawn.get()).offset().getTotalSeconds());
    }

    private void readMetrics() {
        DeploymentKey chosen = key.getValue();
        TimeRange range = zoom.get();
        Duration length = period.get().length();
        metrics.show(
                chosen == null
                        ? null
                        : () -> draw(
                                range == null
                                        ? histories.last(chosen, length, MetricHistories.CHART_POINTS)
                                        : histories.of(chosen, range, MetricHistories.CHART_POINTS)));
    }

    private Drawn draw(MetricHistory history) {
        ZoneOffset offset = context.zone().getRules().getOffset(history.range().to());
        var charts = new EnumMap<MetricPanel, Chart>(MetricPanel.class);
        Stream.of(MetricPanel.values())
                .filter(panel -> panel.appliesTo(history))
                .forEach(panel -> charts.put(panel, panel.chart(history, offset)));
        return new Drawn(
                history,
                offset,
                charts,
                LatencyComparison.chart(
                        history.total().latency(),
                        Optional.ofNullable(history.submission())
                                .flatMap(rounds::check)
                                .orElse(null)));
    }

    /** A watched one's log costs its cluster a call for each pod, so it is read only while it is shown. */
    private void readLog() {
        DeploymentKey chosen = key.getValue();
        Instant at = moment.get();
        excerpt.set(LogExcerpt.EMPTY);
        log.show(
                chosen == null || page.get() != ServingNavigation.DeploymentPage.LOGS
                        ? null
                        : () -> histories.log(
                                chosen, requireNonNullElse(at, context.clock().instant()), context.zone()));
    }
}
