package dev.paddock.views.history;

import dev.paddock.model.history.Activity;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.history.History;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The workspace's activity under a filter, the newest first. */
final class ActivityViewModel {
    static final int PAGE = 500;

    /** How far back to look. */
    enum Period {
        DAY("Last 24 hours", 1),
        WEEK("Last 7 days", 7),
        MONTH("Last 30 days", 30),
        ALL("All time", null);

        private final String title;
        private final @Nullable Integer days;

        Period(String title, @Nullable Integer days) {
            this.title = title;
            this.days = days;
        }

        @Override
        public String toString() {
            return title;
        }
    }

    final StringProperty text = new SimpleStringProperty("");
    final ObjectProperty<Activity.Who> who = new SimpleObjectProperty<>(Activity.Who.ANYONE);
    final ObjectProperty<Period> period = new SimpleObjectProperty<>(Period.ALL);
    final Live<List<Activity>> live;

    private final ViewContext context;
    private final History history;
    private final ObservableValue<Boolean> showing;
    private final ObjectProperty<List<Activity>> entries = new SimpleObjectProperty<>(List.of());
    private final BooleanProperty more = new SimpleBooleanProperty();
    private int limit = PAGE;

    ActivityViewModel(ViewContext context, History history, ObservableValue<Boolean> showing) {
        this.history = history;
        this.context = context;
        this.showing = showing;
        live = new Live<>(context.tasks(), found -> {
            more.set(found.size() > limit);
            List<Activity> shown = found.subList(0, Math.min(limit, found.size()));
            if (!shown.equals(entries.get())) {
                entries.set(shown);
            }
        });
        Stream.of(text, who, period, showing, context.scope())
                .forEach(choice -> choice.subscribe((_, _) -> read(PAGE)));
        context.changes().on(live::refresh, Topic.HISTORY);
        read(PAGE);
    }

    ObservableValue<List<Activity>> entries() {
        return entries;
    }

    ObservableValue<Boolean> hasOlder() {
        return more;
    }

    ObservableValue<String> summary() {
        return more.flatMap(older -> entries.map(shown -> (older ? "The newest " : "")
                + Units.number(shown.size())
                + (shown.size() == 1 ? " entry" : " entries")));
    }

    String time(Activity entry) {
        return Units.timestamp(entry.at(), context.zone());
    }

    void showOlder() {
        read(limit + PAGE);
    }

    /** All that the filter matches, shown or not. */
    void export() {
        Activity.Filter filter = filter();
        context.saveText("activity.csv", () -> history.activityCsv(filter));
    }

    private void read(int rows) {
        limit = rows;
        Activity.Filter filter = filter();
        live.show(showing.getValue() ? () -> history.activity(filter, rows + 1) : null);
    }

    private Activity.Filter filter() {
        return new Activity.Filter(text.get(), who.get(), period.get().days, context.scopedTarget());
    }
}
