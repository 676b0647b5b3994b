package dev.paddock.model.problem;

/** A request was refused and nothing was changed. */
public class BadInputException extends RuntimeException {
    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(Problem problem) {
        this(problem.toString());
    }
}
