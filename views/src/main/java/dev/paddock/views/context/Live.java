package dev.paddock.views.context;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the answer to a query fresh. One read runs at a time, however many refreshes are asked for meanwhile, and an
 * answer to a query that has been replaced is dropped.
 */
public final class Live<T> {
    private final Tasks tasks;
    private final Consumer<T> onResult;
    private final ReadOnlyBooleanWrapper loading = new ReadOnlyBooleanWrapper();
    private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");
    private @Nullable Supplier<T> query;
    private @Nullable Subscription reading;
    private boolean stale;
    private boolean readLately;

    public Live(Tasks tasks, Consumer<T> onResult) {
        this.tasks = tasks;
        this.onResult = onResult;
    }

    /** Follows whichever submission is shown: {@code onResult} gets {@code empty} at once when that changes. */
    public static <T> Live<T> following(
            ViewContext context,
            ObservableValue<@Nullable SubmissionId> shown,
            Topic topic,
            T empty,
            Function<SubmissionId, T> query,
            Consumer<T> onResult) {
        var live = new Live<>(context.tasks(), onResult);
        shown.subscribe(id -> {
            onResult.accept(empty);
            live.show(id == null ? null : () -> query.apply(id));
        });
        context.changes().on(shown, live::refresh, topic);
        return live;
    }

    /** Reads again at every change under these topics, but only while its screen is showing. */
    public void followWhile(ObservableValue<Boolean> showing, Changes changes, Topic... topics) {
        Runnable catchUp = () -> {
            if (showing.getValue()) {
                refresh();
            }
        };
        showing.subscribe((_, _) -> catchUp.run());
        changes.on(catchUp, topics);
    }

    /** For an answer that time alone changes: reads again whenever an interval has passed with no read, but only while its screen is showing. */
    public void ageWhile(ObservableValue<Boolean> showing, ViewContext context, Duration interval) {
        context.everyWhile(showing, interval, () -> {
            if (!readLately) {
                refresh();
            }
            readLately = false;
        });
    }

    /** @param query null for none */
    public void show(@Nullable Supplier<T> query) {
        if (reading != null) {
            reading.unsubscribe();
            reading = null;
        }
        this.query = query;
        error.set("");
        loading.set(query != null);
        refresh();
    }

    public void refresh() {
        stale = reading != null;
        if (query != null && !stale) {
            readLately = true;
            reading = tasks.run(
                    query, result -> finish("", () -> onResult.accept(result)), message -> finish(message, () -> {}));
        }
    }

    /** True until the current query has its first answer. */
    public ReadOnlyBooleanProperty loading() {
        return loading.getReadOnlyProperty();
    }

    /** Why the last read failed; empty if it did not. */
    public ReadOnlyStringProperty error() {
        return error.getReadOnlyProperty();
    }

    private void finish(String message, Runnable deliver) {
        reading = null;
        error.set(message);
        loading.set(false);
        deliver.run();
        if (stale) {
            refresh();
        }
    }
}
