package dev.paddock.model.prompt.jinja;

/** A template that cannot be read or rendered, or that refuses its input. */
public final class TemplateException extends RuntimeException {
    TemplateException(String message) {
        super(message);
    }
}
