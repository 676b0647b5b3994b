package dev.paddock.views.logs;

import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The controls that make up a {@link LogFilter}. */
final class LogFilterViewModel {
    private final StringProperty text = new SimpleStringProperty("");
    private final BooleanProperty regex = new SimpleBooleanProperty();
    private final ObjectProperty<@Nullable String> stage = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable String> source = new SimpleObjectProperty<>();
    private final ObjectProperty<LogLine.Level> level = new SimpleObjectProperty<>(LogLine.Level.INFO);
    private final ObjectProperty<Integer> context = new SimpleObjectProperty<>(0);
    private final BooleanProperty everything = new SimpleBooleanProperty();
    private final ObservableValue<LogFilter> filter = Bindings.createObjectBinding(
            () -> new LogFilter(
                    text.get(), regex.get(), stage.get(), source.get(), level.get(), context.get(), everything.get()),
            text,
            regex,
            stage,
            source,
            level,
            context,
            everything);

    StringProperty text() {
        return text;
    }

    BooleanProperty regex() {
        return regex;
    }

    ObjectProperty<@Nullable String> stage() {
        return stage;
    }

    ObjectProperty<@Nullable String> source() {
        return source;
    }

    ObjectProperty<LogLine.Level> level() {
        return level;
    }

    ObjectProperty<Integer> context() {
        return context;
    }

    BooleanProperty everything() {
        return everything;
    }

    ObservableValue<LogFilter> value() {
        return filter;
    }

    /** How many choices in the menu narrow the log. */
    ObservableValue<Long> chosen() {
        return filter.map(now -> Stream.of(now.stage() != null, now.source() != null, now.level() != LogLine.Level.INFO)
                .filter(set -> set)
                .count());
    }

    void clear() {
        text.set("");
        level.set(LogLine.Level.INFO);
        forgetPlaces();
    }

    /** Stages and sources belong to one log, while a search is worth taking to the next. */
    void forgetPlaces() {
        stage.set(null);
        source.set(null);
    }
}
