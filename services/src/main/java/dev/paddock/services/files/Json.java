package dev.paddock.services.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.text.Units;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The one JSON mapping: records by their components in snake case. Stored formats depend on those names. */
public final class Json {
    public static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            // Python writes Infinity into config.json.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private Json() {}

    public static String write(Object value) {
        return write(MAPPER.writer(), value);
    }

    /** With every text in it passed through {@code edit}. */
    public static String write(Object value, UnaryOperator<String> edit) {
        var out = new StringWriter();
        try (var json = new JsonGeneratorDelegate(MAPPER.createGenerator(out), false) {
            @Override
            public void writeString(String text) throws IOException {
                super.writeString(edit.apply(text));
            }
        }) {
            MAPPER.writeValue(json, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }

    /** A record's components as the text of a form's fields, without those that are null. */
    public static Map<String, String> formValues(Record settings, List<FormField> fields) {
        JsonNode json = MAPPER.valueToTree(settings);
        var values = new LinkedHashMap<String, String>();
        for (FormField field : fields) {
            JsonNode value = json.path(field.key());
            if (value.isNumber()) {
                values.put(field.key(), Units.plain(value.asDouble()).toPlainString());
            } else if (value.isTextual()) {
                values.put(
                        field.key(),
                        field.choices().isEmpty()
                                ? value.asText()
                                : value.asText().toLowerCase(Locale.ROOT));
            }
        }
        return values;
    }

    /** Indented, for people. */
    public static String pretty(Object value) {
        var separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        return write(
                MAPPER.writer(new DefaultPrettyPrinter(separators)
                        .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE)),
                value);
    }

    private static String write(ObjectWriter writer, Object value) {
        try {
            return writer.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What is wrong with a user's JSON, without the parser's own bookkeeping. */
    public static String mistake(JsonProcessingException failure) {
        return "not valid JSON: "
                + failure.getOriginalMessage().replaceAll(" \\((start marker|for \\w+ starting|bound as)(?s).*", "");
    }

    /** For JSON that Paddock wrote. */
    public static <T> T read(String json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a file that Paddock wrote; empty if it is not there, or was cut short by a loss of power. */
    public static <T> Optional<T> readFile(Path file, Class<T> type) {
        try {
            return Optional.of(MAPPER.readValue(Files.readAllBytes(file), type));
        } catch (NoSuchFileException | JsonProcessingException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void writeFile(Path file, Object value) {
        SafeFiles.write(file, out -> out.write(write(value)));
    }
}
