package dev.paddock.services.io.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.PastedText;
import java.io.IOException;
import java.io.Reader;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** JSON objects: one to a line, in a list, or in a list under a key such as {@code data}. */
final class JsonRecords implements RecordFile.Source {
    private static final int MAX_DEPTH = 64;
    private static final Set<String> WRAPPERS =
            Set.of("battles", "comparisons", "votes", "data", "rows", "records", "results", "items");

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();

    private static final ObjectReader VALUES =
            Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final JsonParser parser;
    private final RecordFile wanted;
    private final Omissions omissions;
    private long line = 1;

    JsonRecords(Reader text, RecordFile wanted, Omissions omissions) throws IOException {
        this.omissions = omissions;
        this.parser = FACTORY.createParser(text);
        this.wanted = wanted;
    }

    @Override
    public @Nullable Row next() throws IOException {
        try {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                line = parser.currentTokenLocation().getLineNr();
                if (token == JsonToken.START_OBJECT) {
                    Row row = object();
                    if (row != null) {
                        return row;
                    }
                } else if (token == JsonToken.FIELD_NAME) {
                    skipAfterWrapper();
                } else if (token.isScalarValue()
                        || (token == JsonToken.START_ARRAY
                                && !parser.getParsingContext().getParent().inRoot())) {
                    throw new BadInputException("a record must be a JSON object with " + wanted.expected() + ".");
                }
            }
            return null;
        } catch (StreamConstraintsException e) {
            throw new BadInputException("it is nested deeper than the limit of " + MAX_DEPTH
                    + " levels, or holds an endless number or key.");
        } catch (JsonProcessingException e) {
            line = parser.currentLocation().getLineNr();
            throw new BadInputException(
                    e.getOriginalMessage().contains("'`'")
                            ? PastedText.FENCE + "."
                            : Json.mistake(e) + ". Is the file complete?");
        }
    }

    @Override
    public String keyNoun() {
        return "key";
    }

    @Override
    public long line() {
        return line;
    }

    /** Null if the object only wraps the records, in which case the parser is left at the start of their list. */
    private @Nullable Row object() throws IOException {
        boolean outermost = parser.getParsingContext().getParent().inRoot();
        var values = new TreeMap<String, JsonNode>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            String key = RecordFile.key(name);
            if (parser.nextToken() == JsonToken.START_ARRAY
                    && outermost
                    && WRAPPERS.contains(key)
                    && !wanted.isHeader().test(values.keySet())) {
                values.keySet().forEach(omissions::present);
                return null;
            }
            if (values.put(key, VALUES.readTree(parser)) != null) {
                throw new BadInputException("the key " + Fields.quote(key) + " appears twice. Keep one.");
            }
        }
        if (!wanted.isHeader().test(values.keySet())) {
            throw new BadInputException("the record needs " + wanted.expected() + ", and has the keys "
                    + Fields.quote(String.join(", ", values.keySet())) + ".");
        }
        return new JsonRow("", values, omissions, line);
    }

    private void skipAfterWrapper() throws IOException {
        String key = RecordFile.key(parser.currentName());
        if (parser.nextToken() == JsonToken.START_ARRAY && WRAPPERS.contains(key)) {
            throw new BadInputException("there is a second list, " + key + ". Keep only the list of records.");
        }
        omissions.present(key);
        parser.skipChildren();
    }
}
