package dev.paddock.model.problem;

/** What a request names does not exist. */
public final class NotFoundException extends BadInputException {
    public NotFoundException(String message) {
        super(message);
    }
}
