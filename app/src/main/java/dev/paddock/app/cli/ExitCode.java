package dev.paddock.app.cli;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.run.Outcome;
import dev.paddock.model.run.StageException;

/** What scripts can rely on. */
final class ExitCode {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int BLOCKED = 3;

    private ExitCode() {}

    static int of(Throwable failure) {
        if (failure instanceof StageException e && e.outcome() instanceof Outcome.Blocked) {
            return BLOCKED;
        }
        return failure instanceof BadInputException ? BAD_INPUT : FAILED;
    }
}
