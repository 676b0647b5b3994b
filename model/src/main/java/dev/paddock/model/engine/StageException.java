package dev.paddock.model.engine;

import dev.paddock.model.problem.Problem;

/** Carries a stage's outcome up from the outside system that met it. */
public final class StageException extends RuntimeException {
    private final Outcome.Unfinished outcome;

    public StageException(Outcome.Unfinished outcome) {
        super(outcome.problem().toString());
        this.outcome = outcome;
    }

    public static StageException retry(String cause, String nextStep) {
        return new StageException(new Outcome.Retry(new Problem(cause, nextStep)));
    }

    public static StageException blocked(String cause, String nextStep) {
        return new StageException(new Outcome.Blocked(new Problem(cause, nextStep)));
    }

    public static StageException failed(String cause, String nextStep) {
        return new StageException(new Outcome.Failed(new Problem(cause, nextStep)));
    }

    public Outcome.Unfinished outcome() {
        return outcome;
    }
}
