package dev.paddock.app.api;

import io.javalin.http.HttpStatus;

/** A refusal that only HTTP has. */
final class Refusal extends RuntimeException {
    final HttpStatus status;

    Refusal(HttpStatus status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
