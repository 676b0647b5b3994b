package dev.paddock.views.stress;

import static dev.paddock.views.widgets.Tables.badges;
import static dev.paddock.views.widgets.Tables.fixed;
import static dev.paddock.views.widgets.Tables.numeric;
import static dev.paddock.views.widgets.Tables.table;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.latency.LatencyFigure;
import dev.paddock.styles.Icon;
import dev.paddock.views.widgets.Placeholder;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The Stress tab: rounds on the left, the chosen round's histogram in the middle, its figures on the right. */
public final class StressView extends StackPane {
    public StressView(StressViewModel model) {
        Node controls = bar(
                shownWhen(
                        model.running().map(running -> !running),
                        enabledWhen(
                                model.canRun(),
                                withId("run-round", button("Run another round", Icon.START, model::runRound)))),
                shownWhen(model.running(), button("Stop the round", Icon.CANCELLED, model::stopRound)));
        var left = new VBox(growing(rounds(model)), controls);
        left.setMinWidth(290);
        left.setPrefWidth(290);
        Label failures = copyable(label(model.shown().map(RoundReport::failures), "field-error"));
        failures.setMinHeight(USE_PREF_SIZE);
        var middle = styled(
                new VBox(
                        growing(new HistogramChart(model.shown())),
                        shownWhen(model.shown().map(RoundReport::failures).map(text -> !text.isEmpty()), failures)),
                "side-panel",
                "chart-panel");
        middle.setPrefWidth(0);
        Node empty = Placeholder.message(
                Icon.CHART, "No stress round", label("Rounds appear here once a server has been stress-checked."));
        ObservableValue<Boolean> any = model.shown().isNotNull();
        getChildren()
                .addAll(
                        shownWhen(any, new HBox(left, growing(middle), figures(model))),
                        shownWhen(any.map(some -> !some), Placeholder.of(model.live(), empty)));
    }

    /** The histogram alone, to stand beside the log so that both can be watched at once. */
    public static Node glance(StressViewModel model) {
        Label title = label(model.shown().map(RoundReport::title), "section-title");
        VBox panel = styled(
                new VBox(bar(title), growing(withId("glance", new HistogramChart(model.shown())))), "side-panel");
        panel.setMinWidth(320);
        panel.setPrefWidth(320);
        return shownWhen(model.shown().isNotNull(), panel);
    }

    private static Node rounds(StressViewModel model) {
        TableView<RoundReport> table = table(
                model.rounds(),
                List.of(
                        fixed("Round", 70, round -> String.valueOf(round.number())),
                        numeric(fixed("Requests", 90, RoundReport::requests)),
                        badges("Failures", 115, round -> new SimpleObjectProperty<>(round.verdict()))));
        table.setAccessibleText("Stress rounds");
        table.getSelectionModel().selectedItemProperty().subscribe(round -> {
            if (round != null) {
                model.show(round);
            }
        });
        Runnable select = () -> table.getSelectionModel().select(model.shown().get());

        model.shown().subscribe(_ -> select.run());
        model.rounds().addListener((ListChangeListener<RoundReport>) _ -> Platform.runLater(select));
        return table;
    }

    private static Node figures(StressViewModel model) {
        ObservableList<LatencyFigure> rows = FXCollections.observableArrayList();
        model.shown().map(RoundReport::figures).orElse(List.of()).subscribe(figures -> rows.setAll(figures));
        TableView<LatencyFigure> table = table(
                rows,
                List.of(
                        fixed("Latency", 80, LatencyFigure::name),
                        numeric(fixed("All requests", 100, LatencyFigure::all)),
                        numeric(fixed("Healthy only", 105, LatencyFigure::healthy))));
        table.setAccessibleText("Percentiles");
        var panel = styled(new StackPane(table), "side-panel");
        panel.setMinWidth(300);
        panel.setPrefWidth(300);
        return panel;
    }
}
