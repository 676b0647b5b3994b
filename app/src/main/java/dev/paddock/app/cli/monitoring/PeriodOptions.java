package dev.paddock.app.cli.monitoring;

import dev.paddock.model.monitoring.TimeRange;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which stretch of time is meant. */
final class PeriodOptions {
    @Option(
            names = "--since",
            paramLabel = "DURATION",
            description = "How far back it begins, such as 15m or 7d. Default: 1h for metrics, and 30d for cost.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "DURATION", description = "How far back it ends. By default, now.")
    private @Nullable String until;

    TimeRange range(Duration usual, Instant now) {
        return TimeRange.ago(since == null ? usual : TimeRange.duration(since), until, now);
    }
}
