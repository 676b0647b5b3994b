package dev.paddock.views.context;

import dev.paddock.model.subject.SubmissionId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The store's feed, handed to the JavaFX thread in batches: at most one batch is ever waiting. */
public final class Changes {
    private final Executor ui;
    private final List<Consumer<Set<SubmissionId>>> listeners = new ArrayList<>();
    /** Guarded by itself. */
    private final Set<SubmissionId> waiting = new HashSet<>();

    /** Guarded by {@link #waiting}. A batch may name no submission. */
    private boolean scheduled;

    public Changes(Executor ui) {
        this.ui = ui;
    }

    /** May be called from any thread. */
    public void accept(Set<SubmissionId> changed) {
        boolean first;
        synchronized (waiting) {
            first = !scheduled;
            scheduled = true;
            waiting.addAll(changed);
        }
        if (first) {
            ui.execute(this::deliver);
        }
    }

    /** Listeners live as long as the window does. */
    public void listen(Consumer<Set<SubmissionId>> listener) {
        listeners.add(listener);
    }

    public void listen(ObservableValue<@Nullable SubmissionId> shown, Runnable listener) {
        listen(changed -> {
            if (shown.getValue() != null && changed.contains(shown.getValue())) {
                listener.run();
            }
        });
    }

    private void deliver() {
        Set<SubmissionId> batch;
        synchronized (waiting) {
            batch = Set.copyOf(waiting);
            waiting.clear();
            scheduled = false;
        }
        listeners.forEach(listener -> listener.accept(batch));
    }
}
