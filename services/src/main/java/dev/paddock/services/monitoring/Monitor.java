package dev.paddock.services.monitoring;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.UnreadableRowException;
import dev.paddock.services.io.Repeater;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** An engine's monitoring. Each target has a thread of its own, so that one which hangs delays no other. */
public final class Monitor implements AutoCloseable {
    /** How often {@link #tick} is to be called. */
    public static final Duration INTERVAL = Duration.ofSeconds(1);

    private static final int TICKS_A_MINUTE = 60 / MetricPoint.TICK;

    private final Store store;
    private final Targets targets;
    private final MonitorLeases leases;

    /** Used by one thread at a time. */
    private final Map<String, Repeater> threads = new HashMap<>();

    private long lastTick = -1;
    private long awakeSince;

    public Monitor(Store store, Targets targets, MonitorLeases leases) {
        this.store = store;
        this.targets = targets;
        this.leases = leases;
    }

    /** Has every target looked at, once in each quarter of a minute by the store's clock, which all engines share. */
    public void tick() {
        long now = store.now().getEpochSecond() / MetricPoint.TICK;
        if (now == lastTick) {
            return;
        }
        awakeSince = now - lastTick > TICKS_A_MINUTE ? now : awakeSince;
        lastTick = now;
        List<String> names = targets.names();
        List.copyOf(threads.keySet()).stream()
                .filter(name -> !names.contains(name))
                .forEach(name -> requireNonNull(threads.remove(name)).close());
        threads.values().forEach(Repeater::wake);
        names.stream()
                .filter(name -> leases.role.worksOn(TargetId.parse(name)))
                .forEach(name -> threads.computeIfAbsent(name, this::start));
        // After a start or a sleep, its own looks get the time to end the lapse first.
        if (now - awakeSince >= TICKS_A_MINUTE && now % TICKS_A_MINUTE == 0) {
            new Coverage(store).check();
        }
    }

    @Override
    public void close() {
        threads.values().forEach(Repeater::close);
    }

    private Repeater start(String name) {
        var monitor = new TargetMonitor(store, targets, TargetId.parse(name), leases);
        var looked = new AtomicLong(-1);
        var thread = new Repeater("monitor " + name, Duration.ofMinutes(1), () -> {
            // A second look in one tick would pass for a second replica.
            long now = store.now().getEpochSecond() / MetricPoint.TICK;
            try {
                if (looked.getAndSet(now) != now) {
                    monitor.look();
                }
            } catch (UnreadableRowException e) {
                store.reportUnreadable(e);
            }
        });
        thread.start();
        return thread;
    }
}
