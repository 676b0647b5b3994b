package dev.paddock.views.monitoring;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.columns;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.scrolling;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.paddock.model.chart.Chart;
import dev.paddock.model.monitoring.Metric;
import dev.paddock.model.monitoring.serving.LatencyComparison;
import dev.paddock.model.monitoring.serving.MetricPanel;
import dev.paddock.styles.Icon;
import dev.paddock.views.chart.ChartPane;
import dev.paddock.views.chart.TimeChartPane;
import dev.paddock.views.widgets.Placeholder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A deployment's charts, under the figures of the range or of the cursor. */
final class MetricsView extends VBox {
    private static final int ACROSS = 3;
    private static final double CHART_HEIGHT = 124;

    MetricsView(DeploymentViewModel model) {
        var cards = new ArrayList<Node>();
        for (MetricPanel panel : MetricPanel.values()) {
            ObservableValue<@Nullable Chart> chart =
                    model.drawn().map(drawn -> drawn.charts().get(panel));
            cards.add(card(
                    model,
                    panel.title(),
                    model.readout(panel),
                    chart,
                    new TimeChartPane(chart, model.cursor, model::zoomTo, model::chooseMoment)));
            if (panel == MetricPanel.LATENCY) {
                ObservableValue<@Nullable Chart> histogram = model.drawn().map(DeploymentViewModel.Drawn::histogram);
                cards.add(card(
                        model,
                        LatencyComparison.TITLE,
                        new SimpleStringProperty(""),
                        histogram,
                        new ChartPane(histogram)));
            }
        }
        GridPane grid = styled(columns(8, Collections.nCopies(ACROSS, 1), List.of()), "metric-grid");
        grid.setVgap(4);
        IntStream.range(0, cards.size()).forEach(i -> grid.add(cards.get(i), i % ACROSS, i / ACROSS));
        ObservableValue<Boolean> ready = model.drawn().map(_ -> true).orElse(false);
        getChildren()
                .addAll(
                        styled(
                                bar(
                                        withId("metrics-headline", rigid(label(model.headline()))),
                                        spacer(),
                                        label(
                                                model.drawn()
                                                        .map(drawn -> drawn.history()
                                                                        .total()
                                                                        .has(Metric.REQUESTS)
                                                                ? drawn.history()
                                                                        .counting()
                                                                : "")
                                                        .orElse(""),
                                                "field-help")),
                                "log-tools"),
                        growing(new StackPane(
                                scrolling(grid),
                                shownWhen(ready.map(is -> !is), Placeholder.of(model.metrics, label(""))))));
    }

    private static Node card(
            DeploymentViewModel model,
            String title,
            ObservableValue<String> readout,
            ObservableValue<@Nullable Chart> chart,
            Region drawing) {
        drawing.setMinHeight(CHART_HEIGHT);
        Node save = styled(
                iconButton(
                        "Save " + title + " as PNG",
                        Icon.PICTURE,
                        () -> model.savePicture(requireNonNull(chart.getValue()), ChartPane::picture)),
                Styles.FLAT);
        var card = new VBox(
                styled(
                        bar(rigid(label(title, "section-title")), spacer(), label(readout, "field-help"), save),
                        "chart-tools"),
                drawing);
        card.setPrefWidth(0);
        card.setMinWidth(0);
        return shownWhen(chart.map(_ -> true).orElse(false), card);
    }
}
