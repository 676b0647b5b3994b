package dev.paddock.model.engine;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One stage of one run.
 *
 * @param name what logs and JSON call it
 * @param failedAttempts how often it has asked to be retried
 * @param reportedSeconds what an imported page says that it took
 */
public record StageRun(
        int position,
        String name,
        String title,
        RunState state,
        int failedAttempts,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable Progress progress,
        @Nullable Double reportedSeconds) {

    public static StageRun queued(int position, String name, String title) {
        return new StageRun(position, name, title, RunState.QUEUED, 0, null, null, null, null);
    }

    /** The time it took, or has taken so far; empty if it never started. */
    public Optional<Duration> duration(Instant now) {
        if (reportedSeconds != null) {
            return Optional.of(Duration.ofMillis(Math.round(reportedSeconds * 1000)));
        }
        return Optional.ofNullable(startedAt)
                .map(start -> Duration.between(start, requireNonNullElse(finishedAt, now)));
    }
}
