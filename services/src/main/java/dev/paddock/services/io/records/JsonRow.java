package dev.paddock.services.io.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.Json;
import java.util.Map;
import java.util.Set;

/** The members of one JSON object. */
final class JsonRow extends Row {
    private final String prefix;
    private final Map<String, JsonNode> values;

    /** @param prefix says in notes where a nested object is */
    JsonRow(String prefix, Map<String, JsonNode> values, Omissions omissions, long line) {
        super(omissions, line);
        this.prefix = prefix;
        this.values = values;
        values.keySet().forEach(key -> omissions.present(path(key)));
    }

    @Override
    public Set<String> keys() {
        return values.keySet();
    }

    @Override
    public String text(String key) {
        if (json(key).isContainerNode()) {
            throw new BadInputException(
                    key + " must be one value, not a list or an object. Save one record to a line.");
        }
        return peek(key);
    }

    @Override
    public JsonNode json(String key) {
        omissions.used(path(key));
        return values.getOrDefault(key, MissingNode.getInstance());
    }

    @Override
    public String peek(String key) {
        JsonNode value = values.getOrDefault(key, MissingNode.getInstance());
        // A data frame writes NaN for what is missing.
        return value.isDouble() && Double.isNaN(value.asDouble())
                ? ""
                : value.asText("").strip();
    }

    @Override
    public boolean has(String key) {
        return super.has(key)
                || !values.getOrDefault(key, MissingNode.getInstance()).isEmpty();
    }

    @Override
    public String content() {
        return Json.write(values);
    }

    private String path(String key) {
        return prefix.isEmpty() ? key : prefix + key;
    }
}
