package dev.paddock.model.run;

import dev.paddock.model.problem.Problem;

/** Carries a stage's outcome up from the outside system that met it. */
public final class SetbackException extends RuntimeException {
    private final Outcome.Setback setback;

    public SetbackException(Outcome.Setback setback) {
        super(setback.problem().toString());
        this.setback = setback;
    }

    public static SetbackException retry(String cause, String nextStep) {
        return new SetbackException(new Outcome.Retry(new Problem(cause, nextStep)));
    }

    public static SetbackException blocked(String cause, String nextStep) {
        return new SetbackException(new Outcome.Blocked(new Problem(cause, nextStep)));
    }

    public static SetbackException failed(String cause, String nextStep) {
        return new SetbackException(new Outcome.Failed(new Problem(cause, nextStep)));
    }

    public Outcome.Setback setback() {
        return setback;
    }
}
