package dev.paddock.services.io.records;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.PythonLiteral;
import dev.paddock.services.io.Json;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** One record. Its keys are in lower case, with {@code _} for a space or a dash. A key that nobody reads is named as ignored. */
public abstract sealed class Row permits JsonRow, TableRecords.Cells {
    private static final Pattern STRUCTURED = Pattern.compile("\\s*(\\[\\s*[{\\[\"'\\]]|\\{\\s*[\"'])");

    final Omissions omissions;
    final long line;

    Row(Omissions omissions, long line) {
        this.omissions = omissions;
        this.line = line;
    }

    /** A table's columns, or the keys of one JSON object. */
    public abstract Set<String> keys();

    /** Stripped; empty where the value is missing. */
    public abstract String text(String key);

    /** For values that may be lists. A table's cell is text. */
    public abstract JsonNode json(String key);

    /** A value's text for a check only, so that its key still counts as ignored. */
    public abstract String peek(String key);

    /** Whether the key has a value that is not empty. Asking does not count as reading it. */
    public boolean has(String key) {
        return !peek(key).isEmpty();
    }

    /** Everything in it, in a form that does not depend on how the file was saved. */
    public abstract String content();

    /** A value that may be a list or an object, which a table holds as JSON or as Python prints it. Other text stays text. */
    public JsonNode structure(String key) {
        JsonNode value = json(key);
        if (!value.isTextual() || !STRUCTURED.matcher(value.asText()).lookingAt()) {
            return value;
        }
        try {
            return Json.MAPPER.readTree(value.asText());
        } catch (JsonProcessingException e) {
            try {
                return Json.MAPPER.valueToTree(PythonLiteral.parse(value.asText()));
            } catch (BadInputException _) {
                throw new BadInputException(key + " begins like a list or an object, and is " + Json.mistake(e) + ".");
            }
        }
    }

    /** Notes something of this record that is not used, as in "Left out 2 {@code noun}s {@code qualifier}". */
    public void leaveOut(String noun, String qualifier) {
        omissions.add(noun, qualifier, line);
    }

    /** The object that is the value of {@code key}, as a record. */
    public Row nested(String key, JsonNode object) {
        var values = new TreeMap<String, JsonNode>();
        object.forEachEntry((name, value) -> values.put(RecordFile.key(name), value));
        return new JsonRow(key + ".", values, omissions, line);
    }
}
