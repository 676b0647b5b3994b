package dev.paddock.views.context;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.ChangeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The store's feed, handed to the JavaFX thread in batches: at most one batch is ever waiting. */
public final class Changes {
    private final Executor ui;
    private final List<Consumer<ChangeSet>> listeners = new ArrayList<>();
    private final AtomicReference<ChangeSet> waiting = new AtomicReference<>(ChangeSet.NONE);

    public Changes(Executor ui) {
        this.ui = ui;
    }

    /** May be called from any thread. */
    public void accept(ChangeSet changed) {
        if (waiting.getAndAccumulate(changed, ChangeSet::plus).equals(ChangeSet.NONE)) {
            ui.execute(this::deliver);
        }
    }

    /** Listeners live as long as the window does. */
    public void listen(Consumer<ChangeSet> listener) {
        listeners.add(listener);
    }

    public void on(Runnable listener, Topic... topics) {
        listen(changed -> {
            if (changed.touches(topics)) {
                listener.run();
            }
        });
    }

    /** Only for changes to the submission that is shown. */
    public void on(ObservableValue<@Nullable SubmissionId> shown, Runnable listener, Topic... topics) {
        listen(changed -> {
            SubmissionId id = shown.getValue();
            if (id != null && changed.touches(id, topics)) {
                listener.run();
            }
        });
    }

    private void deliver() {
        ChangeSet batch = waiting.getAndSet(ChangeSet.NONE);
        listeners.forEach(listener -> listener.accept(batch));
    }
}
