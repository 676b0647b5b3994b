package dev.paddock.model.engine;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.submission.StageKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One stage of one run.
 *
 * @param failedAttempts how often it has asked to be retried
 * @param reportedSeconds what an imported page says that it took
 */
public record StageRun(
        int position,
        String name,
        RunState state,
        int failedAttempts,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable Progress progress,
        @Nullable Double reportedSeconds) {
    public static StageRun reported(int position, String name, RunState state, @Nullable Double seconds) {
        return new StageRun(position, name, state, 0, null, null, null, seconds);
    }

    public static StageRun queued(int position, String name) {
        return new StageRun(position, name, RunState.QUEUED, 0, null, null, null, null);
    }

    public String title() {
        return switch (name) {
            case "OfflineFamilyFriendlyTriggerPipeline" -> "Queue safety";
            case "TriggerMKMLProfilingPipeline" -> "Queue profile";
            default -> StageKind.resembling(name).map(StageKind::title).orElse(name);
        };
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
