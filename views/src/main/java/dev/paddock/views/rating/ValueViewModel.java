package dev.paddock.views.rating;

import dev.paddock.model.monitoring.cost.ModelValue;
import dev.paddock.services.monitoring.Costs;
import dev.paddock.views.chart.ChartsViewModel;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;

/** The leaderboard's rows, set against what their replies cost. */
final class ValueViewModel {
    final Live<List<ModelValue>> live;
    final ChartsViewModel chart;
    private final ObjectProperty<List<ModelValue>> values = new SimpleObjectProperty<>(List.of());

    ValueViewModel(ViewContext context, Costs costs, LeaderboardViewModel board) {
        live = new Live<>(context.tasks(), values::set);
        chart = new ChartsViewModel(
                context, values.map(all -> List.of(ModelValue.chart(all))), new SimpleStringProperty("leaderboard"));
        board.rows()
                .subscribe(rows -> live.show(() -> costs.values(
                        rows.stream().map(LeaderboardViewModel.Row::standing).toList())));
        context.changes().on(live::refresh, Costs.TOPIC);
    }

    ObservableValue<List<ModelValue>> values() {
        return values;
    }
}
