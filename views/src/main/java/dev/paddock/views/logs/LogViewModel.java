package dev.paddock.views.logs;

import dev.paddock.model.log.LogLine;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.services.operations.Queries;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The end of a submission's log, or of its lines that match a search. The search covers the whole log. */
public final class LogViewModel {
    static final int MAX_LINES = 20_000;

    /** @param total how many lines have matched so far, shown or not */
    private record Batch(List<LogLine> lines, long total) {}

    private final ViewContext context;
    private final ObservableValue<@Nullable SubmissionId> shown;
    private final Live<Batch> live;
    private final ObservableList<LogLine> lines = FXCollections.observableArrayList();
    private final StringProperty search = new SimpleStringProperty("");
    private final BooleanProperty follow = new SimpleBooleanProperty(true);
    private final ReadOnlyStringWrapper summary = new ReadOnlyStringWrapper("");

    public LogViewModel(ViewContext context, ObservableValue<@Nullable SubmissionId> shown) {
        this.context = context;
        this.shown = shown;
        this.live = new Live<>(context.tasks(), this::append);
        shown.subscribe(_ -> {
            follow.set(true);
            restart();
        });
        search.subscribe((_, _) -> restart());
        context.changes().listen(shown, live::refresh);
    }

    public ObservableList<LogLine> lines() {
        return lines;
    }

    public String text(LogLine line) {
        return line.format(context.zone());
    }

    public StringProperty search() {
        return search;
    }

    public BooleanProperty follow() {
        return follow;
    }

    /** How many lines there are, and whether all are shown. */
    public ReadOnlyStringProperty summary() {
        return summary.getReadOnlyProperty();
    }

    public Live<?> live() {
        return live;
    }

    private void restart() {
        lines.clear();
        summary.set("");
        SubmissionId id = shown.getValue();
        live.show(id == null ? null : new Reader(context.queries(), id, search.get()));
    }

    private void append(Batch batch) {
        lines.addAll(batch.lines());
        if (lines.size() > MAX_LINES) {
            lines.remove(0, lines.size() - MAX_LINES);
        }
        String count = Units.count(batch.total(), search.get().isEmpty() ? "line" : "matching line");
        summary.set(
                batch.total() > lines.size()
                        ? count + "; the last " + Units.count(lines.size(), "line")
                                + " shown. `paddock logs` prints all."
                        : count);
    }

    /** Reads on from where it last stopped. {@link Live} calls it from one thread at a time. */
    private static final class Reader implements Supplier<Batch> {
        private final Queries queries;
        private final SubmissionId id;
        private final String search;
        private long position;
        private long total;

        Reader(Queries queries, SubmissionId id, String search) {
            this.queries = queries;
            this.id = id;
            this.search = search;
        }

        @Override
        public Batch get() {
            long from = search.isEmpty() ? Math.max(position, queries.logLength(id) - MAX_LINES) : position;
            var matched = new AtomicLong(total + from - position);
            var newest = new ArrayDeque<LogLine>();
            Predicate<LogLine> wanted = LogLine.containing(search);
            position = queries.readLog(id, from, line -> {
                if (wanted.test(line)) {
                    matched.incrementAndGet();
                    newest.addLast(line);
                    if (newest.size() > MAX_LINES) {
                        newest.removeFirst();
                    }
                }
            });
            total = matched.get();
            return new Batch(List.copyOf(newest), total);
        }
    }
}
