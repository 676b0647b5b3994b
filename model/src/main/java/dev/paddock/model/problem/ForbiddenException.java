package dev.paddock.model.problem;

/** The request is sound, but is more than its sender may do. */
public final class ForbiddenException extends BadInputException {
    public ForbiddenException(String message) {
        super(message);
    }
}
