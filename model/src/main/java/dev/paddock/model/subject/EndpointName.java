package dev.paddock.model.subject;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;

/** What callers give as the model. It has no underscore, so it is never a submission's id. */
public record EndpointName(String value) implements Subject {
    static final String PREFIX = "endpoint/";

    /** @throws BadInputException unless it can be one */
    public static EndpointName parse(String text) {
        if (!text.matches("[a-z]([a-z0-9-]{0,48}[a-z0-9])?")) {
            throw new BadInputException(
                    Fields.quote(text)
                            + " cannot name an endpoint. Use up to 50 lower-case letters, digits and dashes, such as chat-prod.");
        }
        return new EndpointName(text);
    }

    @Override
    public String key() {
        return PREFIX + value;
    }

    @Override
    public String toString() {
        return value;
    }
}
