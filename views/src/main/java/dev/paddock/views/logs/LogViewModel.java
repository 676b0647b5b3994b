package dev.paddock.views.logs;

import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogMatch;
import dev.paddock.model.logs.LogOutline;
import dev.paddock.model.logs.LogRow;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.Reported;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.logs.LogIndex;
import dev.paddock.services.logs.Logs;
import dev.paddock.services.submission.Submissions;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** A window on a submission's log. Only the rows on screen are ever in memory, and each move reads them from the store. */
final class LogViewModel {
    private static final int MAX_COPIED_CHARS = 10_000_000;

    /** Rows kept above a line that is jumped to. */
    private static final int LEAD = 3;

    /** @param anchor where it began, and {@code caret} where it ends; either may be the earlier */
    record Selection(long anchor, long caret) {
        public boolean holds(long line) {
            return line >= Math.min(anchor, caret) && line <= Math.max(anchor, caret);
        }
    }

    /** An imported page's log is replaced when it is imported again. */
    private record Shown(SubmissionId id, @Nullable Reported page) {}

    private final ViewContext context;
    private final LogPlace place;
    private final Logs logs;
    private final Submissions submissions;
    private final ObservableValue<@Nullable Shown> shown;
    private final LogFilterViewModel filter = new LogFilterViewModel();
    private final ReadOnlyObjectWrapper<Viewport> viewport = new ReadOnlyObjectWrapper<>(Viewport.EMPTY);
    private final ReadOnlyObjectWrapper<@Nullable Selection> selection = new ReadOnlyObjectWrapper<>();
    final LogSummaryViewModel summary;
    private final ReadOnlyStringWrapper mistake = new ReadOnlyStringWrapper("");
    private final BooleanProperty follow = new SimpleBooleanProperty(true);
    private final BooleanProperty wrap = new SimpleBooleanProperty();
    private final Live<Viewport> screen;
    private Subscription seeking = Subscription.EMPTY;
    private @Nullable LogIndex log;
    private int size = 30;

    /** The screen that was last asked for: so many rows from this line. */
    private long anchor = Viewport.END;

    private int offset;

    LogViewModel(
            ViewContext context,
            Logs logs,
            Submissions submissions,
            ObservableValue<@Nullable SubmissionState> state,
            LogPlace place) {
        this.place = place;
        this.logs = logs;
        this.submissions = submissions;
        this.context = context;
        shown = state.map(now -> new Shown(now.id(), now.submission().reported()));
        screen = new Live<>(context.tasks(), this::accept);
        summary = new LogSummaryViewModel(context.tasks());
        filter.value().subscribe((_, _) -> reopen());
        follow.subscribe((_, following) -> {
            if (following) {
                moveTo(Viewport.END, 0);
            } else if (anchor == Viewport.END) {
                moveTo(viewport.get().top(), 0);
            }
        });
        shown.subscribe(this::open);
        filter.stage().bindBidirectional(place.stage);
        place.line.subscribe((_, _) -> showWantedLine());
        context.changes()
                .on(
                        shown.map(Shown::id),
                        () -> {
                            screen.refresh();
                            summary.refresh();
                        },
                        Topic.LOG);
    }

    LogFilterViewModel filter() {
        return filter;
    }

    ReadOnlyObjectProperty<Viewport> viewport() {
        return viewport.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<@Nullable Selection> selection() {
        return selection.getReadOnlyProperty();
    }

    BooleanProperty follow() {
        return follow;
    }

    BooleanProperty wrap() {
        return wrap;
    }

    /** Why the search cannot be used; empty if it can. */
    ReadOnlyStringProperty mistake() {
        return mistake.getReadOnlyProperty();
    }

    Live<?> live() {
        return screen;
    }

    String text(LogRow row) {
        return row.format(context.zone());
    }

    /** @param rows how many fit on screen */
    void resize(int rows) {
        if (rows != size) {
            size = rows;
            Selection chosen = follow.get() ? null : selection.get();
            // A failure's cause may be found before the first layout, and must not slip off a smaller screen.
            if (chosen != null
                    && viewport.get().rows().stream().skip(rows).anyMatch(row -> row.sequence() == chosen.caret())) {
                moveTo(chosen.caret(), -Math.min(LEAD, rows - 1));
            } else {
                moveTo(anchor, offset);
            }
        }
    }

    /** Going up pauses following. */
    void scroll(int rows) {
        if (rows < 0 && !viewport.get().atStart()) {
            follow.set(false);
        }
        if (!follow.get()
                && !(rows < 0 ? viewport.get().atStart() : viewport.get().atEnd())) {
            moveTo(anchor, offset + rows);
        }
    }

    /** @param position from 0 at the beginning to 1 at the end, which follows again */
    void scrollTo(double position) {
        follow.set(position >= 1);
        if (position < 1) {
            moveTo(1 + (long) (position * viewport.get().length()), 0);
        }
    }

    void jumpTo(long line) {
        follow.set(false);
        moveTo(line, 0);
    }

    /** @param step 1 for the next error after the selection or the top of the screen, -1 for the one before */
    void seekError(int step) {
        Selection from = selection.get();
        long start = from != null
                ? from.caret() + step
                : step > 0 ? viewport.get().top() : viewport.get().bottom();
        seek(
                index -> index.error(start, step),
                () -> context.messages()
                        .tell(
                                Tone.NEUTRAL,
                                "There is no " + (step > 0 ? "later" : "earlier") + " error among the lines shown."));
    }

    void select(long line, boolean extend) {
        follow.set(false);
        Selection before = selection.get();
        selection.set(new Selection(extend && before != null ? before.anchor() : line, line));
    }

    void selectAll() {
        selection.set(new Selection(1, viewport.get().length()));
    }

    /** Moves the selection a row up or down, and the screen with it where it would leave. */
    void step(int step, boolean extend) {
        LogIndex index = log;
        Selection from = selection.get();
        if (index != null) {
            long start = from == null ? viewport.get().bottom() : from.caret() + step;
            context.attempt(
                    () -> index.shown(start, from == null ? -1 : step, 1),
                    found -> found.forEach(line -> {
                        select(line, extend);
                        if (line < viewport.get().top() || line > viewport.get().bottom()) {
                            moveTo(line, step > 0 ? 1 - size : 0);
                        }
                    }));
        }
    }

    void copy(Consumer<String> clipboard) {
        LogIndex index = log;
        Selection chosen = selection.get();
        if (index != null && chosen != null) {
            context.attempt(
                    () -> {
                        var text = new StringBuilder();
                        index.forEach(
                                Math.min(chosen.anchor(), chosen.caret()),
                                Math.max(chosen.anchor(), chosen.caret()),
                                row -> {
                                    if (text.append(text(row)).append('\n').length() > MAX_COPIED_CHARS) {
                                        throw new BadInputException("That is more than the clipboard's limit of "
                                                + Units.count(MAX_COPIED_CHARS, "character")
                                                + ". Save the log instead.");
                                    }
                                });
                        return text.toString();
                    },
                    clipboard);
        }
    }

    /** Every row that the filter shows. */
    void save() {
        LogIndex index = log;
        Shown now = shown.getValue();
        if (index != null && now != null) {
            context.saveText(
                    now.id() + ".log",
                    () -> out -> index.forEach(1, Viewport.END, row -> SafeFiles.line(out, text(row))));
        }
    }

    /** Reads the stages and sources, when a menu needs them. */
    void outline(Consumer<LogOutline> use) {
        Optional.ofNullable(shown.getValue()).ifPresent(now -> context.attempt(() -> logs.logOutline(now.id()), use));
    }

    private void open(@Nullable Shown now) {
        selection.set(null);
        viewport.set(Viewport.EMPTY);
        filter.forgetPlaces();
        follow.set(true);
        reopen();
        if (now != null && !showWantedLine()) {
            seek(_ -> submissions.causeLine(now.id()), () -> {});
        }
    }

    private boolean showWantedLine() {
        LogMatch wanted = place.line.get();
        Shown now = shown.getValue();
        if (wanted == null || now == null || !wanted.submission().equals(now.id())) {
            return false;
        }
        place.line.set(null);
        filter.clear();
        seeking.unsubscribe();
        select(wanted.line().sequence(), false);
        moveTo(wanted.line().sequence(), -LEAD);
        return true;
    }

    private void reopen() {
        seeking.unsubscribe();

        mistake.set("");
        Shown now = shown.getValue();
        LogFilter wanted = filter.value().getValue();
        try {
            log = now == null ? null : logs.log(now.id(), wanted);
        } catch (BadInputException e) {
            log = null;
            mistake.set(String.valueOf(e.getMessage()));
        }
        viewport.set(Viewport.EMPTY);
        // A selected line stays in sight, so that clearing a search shows it in its place.
        Selection kept = follow.get() ? null : selection.get();
        moveTo(kept == null ? anchor : kept.caret(), kept == null ? 0 : -LEAD);
        // Only an imported page has lines that are hidden.
        summary.count(
                log,
                wanted.narrows(),
                now == null || now.page() == null || wanted.everything()
                        ? null
                        : () -> logs.log(now.id(), wanted.withEverything()));
    }

    private void seek(Function<LogIndex, Optional<Long>> find, Runnable ifNone) {
        LogIndex index = log;
        seeking.unsubscribe();
        if (index != null) {
            seeking = context.tasks()
                    .run(
                            () -> find.apply(index),
                            found -> found.ifPresentOrElse(
                                    line -> {
                                        select(line, false);
                                        moveTo(line, -LEAD);
                                    },
                                    ifNone),
                            context.messages()::error);
        }
    }

    private void moveTo(long line, int rows) {
        anchor = line;
        offset = rows;
        LogIndex index = log;
        int fit = size;
        screen.show(index == null ? null : () -> Viewport.read(index, line, rows, fit));
    }

    private void accept(Viewport read) {
        if (!follow.get() && !read.rows().isEmpty()) {
            anchor = read.top();
            offset = 0;
        }
        viewport.set(read);
    }
}
