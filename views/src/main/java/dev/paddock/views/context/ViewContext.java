package dev.paddock.views.context;

import dev.paddock.services.operations.Operations;
import dev.paddock.services.operations.Queries;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;

/**
 * What view models are given. {@code operations} may be called only inside {@link Tasks#run} or a {@link Live} query.
 *
 * @param now ticks, so that ages and running durations move
 */
public record ViewContext(
        Operations operations,
        Tasks tasks,
        Changes changes,
        Messages messages,
        FilePicker files,
        ObservableValue<Instant> now,
        ZoneId zone) {
    public Queries queries() {
        return operations.queries();
    }

    /** Runs work whose failure is shown as a notice. */
    public <T> void attempt(Supplier<T> work, Consumer<T> onResult) {
        var _ = tasks.run(work, onResult, messages::error);
    }
}
