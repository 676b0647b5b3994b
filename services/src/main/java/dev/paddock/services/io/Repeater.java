package dev.paddock.services.io;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a task on its own thread: at once, then at an interval or when woken. A failure is logged and it goes on. */
public final class Repeater implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Repeater.class);

    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread;

    public Repeater(String name, Duration interval, Runnable task) {
        this(name, Duration.ZERO, interval, task);
    }

    /** @param delay before the first time */
    public Repeater(String name, Duration delay, Duration interval, Runnable task) {
        thread = Thread.ofVirtual().name(name).unstarted(() -> {
            if (await(delay)) {
                repeat(interval, task);
            }
        });
    }

    public void start() {
        thread.start();
    }

    public void wake() {
        if (wakeUps.availablePermits() == 0) {
            wakeUps.release();
        }
    }

    /** Returns once the task has stopped. */
    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat(Duration interval, Runnable task) {
        String lastFailure = "";
        while (!Thread.currentThread().isInterrupted()) {
            try {
                task.run();
                lastFailure = "";
            } catch (RuntimeException e) {
                if (!Thread.currentThread().isInterrupted() && !e.toString().equals(lastFailure)) {
                    LOG.warn("{} failed and will try again", thread.getName(), e);
                }
                lastFailure = e.toString();
            }
            if (!await(interval)) {
                return;
            }
        }
    }

    /** False if it has been closed meanwhile. */
    private boolean await(Duration longest) {
        try {
            var _ = wakeUps.tryAcquire(longest.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }
}
