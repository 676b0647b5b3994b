package dev.paddock.views.rating;

import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.monitoring.cost.ModelValue;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.views.chart.ChartsView;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/** Elo against cost, as a chart and as a table. */
final class ValueView extends StackPane {
    ValueView(ValueViewModel model, Consumer<SubmissionId> open) {
        TableView<ModelValue> table = Tables.following(
                model.values(),
                ModelValue::id,
                label(""),
                List.of(
                        Tables.fixed("Model", 200, value -> value.id().toString()),
                        Tables.numeric(Tables.fixed("Elo", 55, value -> String.valueOf(Math.round(value.elo())))),
                        Tables.numeric(Tables.fixed("Per million", 95, value -> GpuPrices.format(value.cost()))),
                        Tables.fixed(
                                "Beaten on both by", 200, value -> Objects.toString(value.beatenBy(), Units.MISSING))));
        Tables.onOpen(
                table, () -> table.getSelectionModel().getSelectedItems().forEach(value -> open.accept(value.id())));
        table.setPrefWidth(0);
        ObservableValue<Boolean> none = model.values().map(List::isEmpty);
        getChildren()
                .addAll(
                        shownWhen(
                                none.map(is -> !is),
                                new HBox(
                                        growing(new ChartsView(model.chart)),
                                        growing(styled(
                                                withId("values", named("Elo against cost", table)), "side-panel")))),
                        shownWhen(
                                none,
                                Placeholder.of(
                                        model.live,
                                        Placeholder.message(
                                                Icon.CHART,
                                                "No model has a cost yet",
                                                label(
                                                        "That takes a profile on GPUs, and their price, which is set under Serving, Cost.")))));
    }
}
