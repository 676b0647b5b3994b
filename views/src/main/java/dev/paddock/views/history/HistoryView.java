package dev.paddock.views.history;

import static dev.paddock.views.widgets.Tables.fixed;
import static dev.paddock.views.widgets.Tables.table;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.styles.Icon;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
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
                        Tables.badges(
                                "What",
                                160,
                                entry -> new SimpleObjectProperty<>(Badge.of(entry.type(), entry.event()))),
                        fixed("Who", 130, HistoryEntry::actor),
                        fixed("Why", 830, HistoryEntry::reason)));
        table.setId("history");
        table.setAccessibleText("History");
        table.setPlaceholder(Placeholder.of(model.live(), new Label()));
        getChildren().add(table);
    }

    static Node latestNote(ObservableValue<String> text) {
        Label note = copyable(label(text));
        note.setGraphic(Icon.NOTE.create());
        return withId("latest-note", shownWhen(text.map(words -> !words.isEmpty()), styled(bar(note), "slim")));
    }
}
