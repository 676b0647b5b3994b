package dev.paddock.views.load;

import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.tabs;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.styles.Icon;
import dev.paddock.views.chart.ChartPane;
import dev.paddock.views.chart.ChartsView;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The Stress tab: rounds on the left, the chosen round's charts in the middle, its figures on the right. */
final class StressView extends StackPane {
    StressView(StressViewModel model, Runnable loadTest, Runnable compare) {
        Node controls = bar(
                shownWhen(
                        model.running().map(running -> !running),
                        enabledWhen(
                                model.canRun(),
                                withId("run-round", button("Run a round", Icon.START, model::runRound)))),
                shownWhen(model.running(), button("Stop", Icon.CANCELLED, model::stopRound)),
                enabledWhen(model.canRun(), withId("load-test", button("Load test…", null, loadTest))),
                withId("compare-rounds", button("Compare", null, compare)));
        var left = new VBox(growing(rounds(model)), controls);
        left.setMinWidth(345);
        left.setPrefWidth(345);
        var middle =
                styled(new VBox(growing(new ChartsView(model.charts)), RoundTables.notes(model.shown())), "side-panel");
        middle.setPrefWidth(0);
        var figures = styled(
                tabs(
                        new Tab("Percentiles", RoundTables.percentiles(model.shown())),
                        new Tab("Load", RoundTables.load(model.shown()))),
                "side-panel");
        figures.setMinWidth(315);
        figures.setPrefWidth(315);
        Node empty = Placeholder.message(
                Icon.CHART, "No stress round", label("Rounds appear here once a server has been stress-checked."));
        ObservableValue<Boolean> any = model.shown().isNotNull();
        getChildren()
                .addAll(
                        shownWhen(any, new HBox(left, growing(middle), figures)),
                        shownWhen(any.map(some -> !some), Placeholder.of(model.live(), empty)));
    }

    /** The histogram alone, to stand beside the log so that both can be watched at once. */
    static Node glance(StressViewModel model) {
        Label title = label(
                model.shown().map(round -> "Stress round " + round.number() + " · " + round.progress()),
                "section-title");
        VBox panel = styled(
                new VBox(
                        bar(title),
                        growing(withId(
                                "glance",
                                new ChartPane(model.shown()
                                        .map(round -> round.charts().getFirst()))))),
                "side-panel");
        panel.setMinWidth(320);
        panel.setPrefWidth(320);
        return shownWhen(model.current(), panel);
    }

    private static Node rounds(StressViewModel model) {
        TableView<RoundReport> table = styled(
                Tables.table(
                        model.rounds(),
                        List.of(
                                Tables.fixed("Round", 60, round -> String.valueOf(round.number())),
                                Tables.fixed("Load", 100, RoundReport::intensity),
                                Tables.numeric(Tables.fixed("Requests", 75, RoundReport::requests)),
                                Tables.badges("Failures", 100, round -> new SimpleObjectProperty<>(round.verdict())))),
                "dense");
        table.getColumns().forEach(column -> column.setMinWidth(0.9 * column.getPrefWidth()));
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
}
