package dev.paddock.views.history;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.history.History;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** A submission's history, newest first. */
final class HistoryViewModel {
    private final ViewContext context;
    private final ObservableList<HistoryEntry> entries = FXCollections.observableArrayList();
    private final Live<List<HistoryEntry>> live;

    HistoryViewModel(ViewContext context, History historyService, ObservableValue<@Nullable SubmissionId> shown) {
        this.context = context;
        this.live = Live.following(context, shown, Topic.HISTORY, List.of(), historyService::of, history -> {
            if (!history.reversed().equals(entries)) {
                entries.setAll(history.reversed());
            }
        });
    }

    ObservableList<HistoryEntry> entries() {
        return entries;
    }

    String time(HistoryEntry entry) {
        return Units.timestamp(entry.at(), context.zone());
    }

    /** Of whichever submission is shown; empty if it has none. */
    static ObservableValue<String> latestNote(
            ViewContext context, History historyService, ObservableValue<@Nullable SubmissionId> shown) {
        var text = new SimpleStringProperty();
        var _ = Live.following(
                context,
                shown,
                Topic.HISTORY,
                "",
                id -> historyService
                        .latestNote(id)
                        .map(note -> note.reason().replace('\n', ' ') + "  (" + note.actor() + ", "
                                + Units.timestamp(note.at(), context.zone()) + ")")
                        .orElse(""),
                text::set);
        return text;
    }

    Live<?> live() {
        return live;
    }
}
