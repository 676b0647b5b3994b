package dev.paddock.model.fields;

/** A mistake in one field, named by its dotted path. */
public record FieldError(String path, String message) {
    @Override
    public String toString() {
        return path + ": " + message;
    }
}
