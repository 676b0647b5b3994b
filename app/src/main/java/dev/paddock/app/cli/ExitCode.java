package dev.paddock.app.cli;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.BadInputException;

/** What scripts can rely on. */
public final class ExitCode {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int BAD_INPUT = 2;
    public static final int BLOCKED = 3;

    private ExitCode() {}

    static int of(Throwable failure) {
        if (failure instanceof StageException e && e.outcome() instanceof Outcome.Blocked) {
            return BLOCKED;
        }
        return failure instanceof BadInputException ? BAD_INPUT : FAILED;
    }
}
