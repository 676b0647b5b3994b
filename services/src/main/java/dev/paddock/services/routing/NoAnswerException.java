package dev.paddock.services.routing;

/** No member could answer, or the one that had begun broke off. Its words are fit for a caller, and name no address. */
public final class NoAnswerException extends RuntimeException {
    NoAnswerException(String message) {
        super(message, null, false, false);
    }
}
