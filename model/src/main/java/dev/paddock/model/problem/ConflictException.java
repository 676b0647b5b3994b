package dev.paddock.model.problem;

/** The request is sound, but not as things stand now. */
public final class ConflictException extends BadInputException {
    public ConflictException(String message) {
        super(message);
    }

    public ConflictException(Problem problem) {
        super(problem);
    }
}
