package dev.paddock.services.load;

import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.ServerReading;
import dev.paddock.services.inference.MetricsText;
import dev.paddock.services.inference.Responder;
import dev.paddock.services.io.Pause;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Watches both ends while a round runs: the server's own metrics, and whether this computer keeps up. */
final class LoadWatch implements AutoCloseable {
    private static final Duration NAP = Duration.ofMillis(20);
    private static final Duration LEAST_INTERVAL = Duration.ofMillis(500);

    /** Readings grow sparser with time, so that a day's round has under 2,000. */
    private static final int READINGS_PER_ELAPSED = 200;

    private final Responder model;
    private final List<ServerReading> readings = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicLong naps = new AtomicLong();
    private final AtomicLong oversleptNanos = new AtomicLong();
    private final long startNanos;
    private final Duration cpuAtStart;

    /** Takes the first reading before it returns. */
    LoadWatch(Responder model) {
        this.model = model;
        reading(0).ifPresent(readings::add);
        startNanos = System.nanoTime();
        cpuAtStart = cpuTime();
        untilClosed(() -> {
            long before = System.nanoTime();
            Pause.of(NAP);
            oversleptNanos.addAndGet(System.nanoTime() - before - NAP.toNanos());
            naps.incrementAndGet();
        });
        if (!readings.isEmpty()) {
            untilClosed(() -> {
                Pause.of(Duration.ofNanos(Math.max(LEAST_INTERVAL.toNanos(), elapsedNanos() / READINGS_PER_ELAPSED)));
                read();
            });
        }
    }

    /** Takes a reading now, if the server offers any. */
    void read() {
        if (!readings.isEmpty()) {
            reading(elapsedNanos() / 1e9).ifPresent(readings::add);
        }
    }

    Conditions conditions(LoadPlan plan, @Nullable String stopped) {
        double cores = (double) cpuTime().minus(cpuAtStart).toNanos() / Math.max(1, elapsedNanos());
        return new Conditions(
                plan,
                readings.stream()
                        .sorted(Comparator.comparingDouble(ServerReading::second))
                        .toList(),
                Math.min(1, cores / Runtime.getRuntime().availableProcessors()),
                oversleptNanos.get() / 1e9 / Math.max(1, naps.get()),
                stopped);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private Optional<ServerReading> reading(double second) {
        return ServerReading.of(second, MetricsText.parse(model.metrics(), ServerReading.WANTED));
    }

    private void untilClosed(Runnable step) {
        threads.execute(() -> {
            try {
                while (true) {
                    step.run();
                }
            } catch (CancellationException _) {
                // The round is over.
            }
        });
    }

    private long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
