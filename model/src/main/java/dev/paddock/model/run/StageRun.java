package dev.paddock.model.run;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One stage of one run.
 *
 * @param failedAttempts how often it has asked to be retried
 */
public record StageRun(
        int position,
        String name,
        RunState state,
        int failedAttempts,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable Progress progress) {

    public static StageRun queued(int position, String name) {
        return new StageRun(position, name, RunState.QUEUED, 0, null, null, null);
    }

    public String title() {
        return StageKind.named(name).map(StageKind::title).orElse(name);
    }

    /** The time it took, or has taken so far; empty if it never started. */
    public Optional<Duration> duration(Instant now) {
        return Optional.ofNullable(startedAt)
                .map(start -> Duration.between(start, requireNonNullElse(finishedAt, now)));
    }
}
