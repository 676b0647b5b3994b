package dev.paddock.services.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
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
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.text.Units;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The one JSON mapping: records by their components in snake case. Stored formats depend on those names. */
public final class Json {
    public static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            // Python writes Infinity into config.json.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private Json() {}

    public static String write(Object value) {
        return write(MAPPER.writer(), value);
    }

    public static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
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
        return write(indenting(), value);
    }

    /** The same for a list that need not fit in memory. If an element fails, the list is left unclosed, so that it cannot pass for whole. */
    public static void pretty(Stream<?> elements, Writer out) {
        try {
            SequenceWriter list = indenting()
                    .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                    .without(StreamWriteFeature.AUTO_CLOSE_TARGET.mappedFeature())
                    .writeValuesAsArray(out);
            for (Iterator<?> each = elements.iterator(); each.hasNext(); ) {
                list.write(each.next());
            }
            list.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ObjectWriter indenting() {
        var separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        return MAPPER.writer(
                new DefaultPrettyPrinter(separators).withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));
    }

    private static String write(ObjectWriter writer, Object value) {
        try {
            return writer.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What is wrong with a user's JSON, in place of the parser's own words. */
    public static String mistake(JsonProcessingException failure) {
        String words = String.valueOf(failure.getOriginalMessage());
        Matcher quoted = Pattern.compile("'(.{1,60}?)'").matcher(words);
        String found = quoted.find() ? quoted.group(1) : "a character";
        String cause;
        if (words.startsWith("Unexpected end-of-input")) {
            cause = "it ends before a bracket or a quote is closed";
        } else if (words.startsWith("Duplicate field")) {
            cause = "the key " + found + " appears twice";
        } else if (words.startsWith("Trailing token")) {
            cause = "more follows its end";
        } else if (words.startsWith("Unrecognized token")) {
            cause = found
                    + " is no JSON value. Put text in double quotes, and write true, false and null in lower case";
        } else if (words.contains("CTRL-CHAR")) {
            cause = "a line break or a tab stands inside quotes. Close the quote, or write \\n or \\t";
        } else if (words.startsWith("Unexpected character") || words.startsWith("Unexpected close marker")) {
            cause = found
                    + " is out of place. Check the commas and brackets before it, and use only straight double quotes";
        } else {
            cause = failure instanceof StreamConstraintsException
                    ? "it is nested too deeply, or a number or a key is too long"
                    : "a number or an escape is malformed";
        }
        return "not valid JSON: " + cause;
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
