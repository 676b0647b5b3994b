package dev.paddock.services.targets.kubernetes;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shares a fixed rate of log reads among a target's workloads, in order of asking. Logs are the one thing that cannot be watched. */
final class LogReadQueue {
    private static final Duration PER_READ = Duration.ofMillis(250);
    /** What may be saved up, so that a few workloads never wait. */
    private static final Duration BURST = Duration.ofSeconds(5);

    private static final Duration ABANDONED = Duration.ofMinutes(10);

    private final InstantSource clock;
    private final Map<String, Instant> turns = new HashMap<>();
    private Instant lastTurn = Instant.EPOCH;

    LogReadQueue(InstantSource clock) {
        this.clock = clock;
    }

    /** Whether the reader's turn has come, which uses it up. If not, its place is kept for when it asks again. */
    synchronized boolean take(String reader, long reads) {
        Instant now = clock.instant();
        Instant turn = turns.get(reader);
        if (turn == null) {
            turns.values().removeIf(other -> other.plus(ABANDONED).isBefore(now));
            turn = Collections.max(List.of(lastTurn, now.minus(BURST)));
            lastTurn = turn.plus(PER_READ.multipliedBy(reads));
            turns.put(reader, turn);
        }
        return !turn.isAfter(now) && turns.remove(reader, turn);
    }
}
