package dev.paddock.services.records;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/** One record. Its keys are in lower case, with {@code _} for a space or a dash. */
public interface Row {
    /** A table's columns, or the keys of one JSON object. */
    Set<String> keys();

    /** Stripped; empty where the value is missing. */
    String text(String key);

    /** For values that may be lists. A table's cell is text. */
    JsonNode json(String key);

    /** Everything in it, in a form that does not depend on how the file was saved. */
    String content();
}
