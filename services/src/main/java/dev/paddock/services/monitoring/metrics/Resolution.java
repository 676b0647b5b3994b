package dev.paddock.services.monitoring.metrics;

import dev.paddock.model.monitoring.MetricPoint;
import dev.paddock.model.monitoring.TimeRange;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** The steps at which metrics are kept. */
public enum Resolution {
    TICKS(MetricPoint.TICK, Duration.ofHours(1), Duration.ofHours(25), Duration.ofHours(25)),
    FIVE_MINUTES(300, Duration.ofDays(1), Duration.ofDays(35), Duration.ofDays(8)),
    HOURS(3600, Duration.ofDays(1), Duration.ofDays(400), Duration.ofDays(400));

    final int step;

    /** The seconds that one row holds. */
    final long block;

    final Duration kept;

    /** The longest range for which it is read. */
    private final Duration longest;

    Resolution(int step, Duration block, Duration kept, Duration longest) {
        this.step = step;
        this.block = block.toSeconds();
        this.kept = kept;
        this.longest = longest;
    }

    /** The finest that still has all of a range, and is quick to read for it. */
    public static Resolution of(TimeRange range, Instant now) {
        return Stream.of(values())
                .filter(one -> range.from().isAfter(now.minus(one.kept))
                        && range.length().compareTo(one.longest) <= 0)
                .findFirst()
                .orElse(HOURS);
    }

    public int step() {
        return step;
    }
}
