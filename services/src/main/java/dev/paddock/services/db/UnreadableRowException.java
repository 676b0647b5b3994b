package dev.paddock.services.db;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;

/** A row holds JSON that this release does not know. Nothing but what needs that row is affected. */
public final class UnreadableRowException extends BadInputException {
    private final Problem problem;

    public UnreadableRowException(Problem problem) {
        super(problem);
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}
