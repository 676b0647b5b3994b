package dev.paddock.views.context;

import dev.paddock.services.targets.Failures;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.util.Subscription;

/** The one crossing between the JavaFX thread and everything that waits. Tests supply both executors.
 *
 * @param onDefect hears, on the background thread, of a failure that no message was written for
 */
public record Tasks(Executor background, Executor ui, Consumer<Throwable> onDefect) {

    /**
     * Runs {@code work} in the background, then one of the callbacks on the JavaFX thread.
     *
     * @param onFailure gets words fit to show
     * @return cancels the work; neither callback runs after that
     */
    public <T> Subscription run(Supplier<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
        var cancelled = new AtomicBoolean();
        var task = new FutureTask<>(
                () -> {
                    Runnable callback = outcome(work, onResult, onFailure, cancelled);
                    ui.execute(() -> {
                        if (!cancelled.get()) {
                            callback.run();
                        }
                    });
                },
                true);
        background.execute(task);
        return () -> {
            cancelled.set(true);
            task.cancel(true);
        };
    }

    private <T> Runnable outcome(
            Supplier<T> work, Consumer<T> onResult, Consumer<String> onFailure, AtomicBoolean cancelled) {
        try {
            T result = work.get();
            return () -> onResult.accept(result);
        } catch (RuntimeException | Error e) {
            if (!cancelled.get() && !Failures.expected(e)) {
                onDefect.accept(e);
            }
            return () -> onFailure.accept(Failures.describe(e));
        }
    }
}
