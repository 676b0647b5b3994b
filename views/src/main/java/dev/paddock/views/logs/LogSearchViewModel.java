package dev.paddock.views.logs;

import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.logs.LogMatch;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.text.Units;
import dev.paddock.services.logs.Logs;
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

/** A search of every submission's log in a range of time. */
final class LogSearchViewModel {
    final StringProperty text = new SimpleStringProperty("");
    final BooleanProperty regex = new SimpleBooleanProperty();
    final BooleanProperty errorsOnly = new SimpleBooleanProperty();

    /** How long ago the range begins and ends, such as 15m. An empty end is now. */
    final StringProperty since = new SimpleStringProperty("1d");

    final StringProperty until = new SimpleStringProperty("");
    final Live<List<LogMatch>> live;
    private final ViewContext context;
    private final Logs logs;
    private final ObjectProperty<List<LogMatch>> matches = new SimpleObjectProperty<>(List.of());

    LogSearchViewModel(ViewContext context, Logs logs) {
        this.context = context;
        this.logs = logs;
        live = new Live<>(context.tasks(), matches::set);
        Stream.of(text, regex, errorsOnly, since, until, context.scope())
                .forEach(choice -> choice.subscribe((_, _) -> search()));
    }

    /** The newest first. */
    ObservableValue<List<LogMatch>> matches() {
        return matches;
    }

    ObservableValue<String> summary() {
        return matches.map(found -> found.isEmpty()
                ? ""
                : (found.size() == LogMatch.MAX ? "The newest " : "") + Units.count(found.size(), "line") + " of "
                        + Units.count(
                                found.stream()
                                        .map(LogMatch::submission)
                                        .distinct()
                                        .count(),
                                "submission"));
    }

    ObservableValue<String> emptyReason() {
        return text.isEmpty()
                .and(errorsOnly.not())
                .map(idle -> idle
                        ? "Type some text, or choose Errors. Enter opens a line in its log."
                        : "No line of that time matches. Imported pages and watched servers are not searched.");
    }

    String time(LogMatch match) {
        return Units.timestamp(match.line().time(), context.zone());
    }

    void search() {
        var filter = new LogFilter(
                text.get(),
                regex.get(),
                null,
                null,
                errorsOnly.get() ? LogLine.Level.ERROR : LogLine.Level.INFO,
                0,
                true);
        String from = since.get();
        String to = until.get().isBlank() ? null : until.get();
        String target = context.scopedTarget();
        matches.set(List.of());
        live.show(
                filter.narrows()
                        ? () -> logs.search(
                                filter,
                                TimeRange.ago(
                                        TimeRange.duration(from),
                                        to,
                                        context.clock().instant()),
                                target,
                                LogMatch.MAX)
                        : null);
    }
}
