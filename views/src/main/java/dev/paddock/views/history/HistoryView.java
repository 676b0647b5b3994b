package dev.paddock.views.history;

import static dev.paddock.views.widgets.Tables.fixed;
import static dev.paddock.views.widgets.Tables.table;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.views.widgets.Placeholder;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.StackPane;

/** The History tab. */
final class HistoryView extends StackPane {
    HistoryView(HistoryViewModel model) {
        TableView<HistoryEntry> table = table(
                model.entries(),
                List.of(
                        fixed("When", 175, model::time),
                        fixed("What", 130, HistoryEntry::event),
                        fixed("Who", 130, HistoryEntry::actor),
                        fixed("Why", 830, HistoryEntry::reason)));
        table.setId("history");
        table.setAccessibleText("History");
        table.setPlaceholder(Placeholder.of(model.live(), new Label()));
        getChildren().add(table);
    }
}
