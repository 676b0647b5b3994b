package dev.paddock.views.load;

import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.load.LatencyFigure;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** A round's figures, as the Stress tab and the Load test screen show them. */
final class RoundTables {
    private RoundTables() {}

    static Node percentiles(ObservableValue<@Nullable RoundReport> round) {
        TableView<LatencyFigure> table = Tables.following(
                round.map(RoundReport::figures).orElse(List.of()),
                LatencyFigure::name,
                label(""),
                List.of(
                        Tables.fixed("Latency", 80, LatencyFigure::name),
                        Tables.numeric(Tables.fixed("All requests", 100, LatencyFigure::all)),
                        Tables.numeric(Tables.fixed("Healthy only", 105, LatencyFigure::healthy))));
        table.setAccessibleText("Percentiles");
        return table;
    }

    static Node load(ObservableValue<@Nullable RoundReport> round) {
        TableView<Map.Entry<String, String>> table = Tables.following(
                round.map(RoundReport::load).orElse(List.of()),
                Map.Entry::getKey,
                label(""),
                List.of(
                        Tables.fixed("Load", 165, Map.Entry::getKey),
                        Tables.numeric(Tables.fixed("", 135, Map.Entry::getValue))));
        table.setAccessibleText("Load figures");
        return styled(withId("load-figures", table), "dense");
    }

    static Node notes(ObservableValue<@Nullable RoundReport> round) {
        return banner(Tone.WARNING, round.map(RoundReport::notes).orElse(""));
    }
}
