package dev.paddock.services.io;

import java.time.Duration;
import java.util.concurrent.CancellationException;

/** Waiting that ends when the thread is told to stop. */
public final class Pause {
    private Pause() {}

    public static void of(Duration duration) {
        try {
            Thread.sleep(duration);
        } catch (InterruptedException e) {
            throw cancelled();
        }
    }

    /** @throws CancellationException if the thread has been told to stop */
    public static void checkCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    /** What to throw for an {@link InterruptedException}; the thread stays marked. */
    public static CancellationException cancelled() {
        Thread.currentThread().interrupt();
        return new CancellationException();
    }
}
