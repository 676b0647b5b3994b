package dev.paddock.services.targets;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** How long an outside system has been out of reach. A short outage is ridden out; a long one needs a person. */
public final class Outage {
    /** Ends the next step of a problem that clears itself. */
    public static final String KEEPS_TRYING = " Paddock keeps trying, and continues by itself.";

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final InstantSource clock;
    private final AtomicReference<@Nullable Instant> since = new AtomicReference<>();

    public Outage(InstantSource clock) {
        this.clock = clock;
    }

    /** What to throw for one more call that could not get through. */
    public StageException goesOn(String cause, String nextStep) {
        Instant now = clock.instant();
        Instant began = requireNonNullElse(since.compareAndExchange(null, now), now);
        var problem = new Problem(cause, nextStep);
        return new StageException(
                now.isBefore(began.plus(PATIENCE)) ? new Outcome.Waiting(problem) : new Outcome.Blocked(problem));
    }

    /** Whether one is under way, and still being ridden out. */
    public boolean fresh() {
        Instant began = since.get();
        return began != null && clock.instant().isBefore(began.plus(PATIENCE));
    }

    public void over() {
        since.set(null);
    }
}
