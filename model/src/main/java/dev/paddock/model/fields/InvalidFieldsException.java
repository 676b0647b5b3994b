package dev.paddock.model.fields;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.problem.BadInputException;
import java.util.List;

/** Every mistake in a document, so that the user can correct them in one pass. */
public final class InvalidFieldsException extends BadInputException {
    private final List<FieldError> errors;

    InvalidFieldsException(String document, List<FieldError> errors) {
        super(document + " is not valid:"
                + errors.stream().map(error -> "\n  " + error).collect(joining()));
        this.errors = List.copyOf(errors);
    }

    public List<FieldError> errors() {
        return errors;
    }
}
