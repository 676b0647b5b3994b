package dev.paddock.services.io;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads specs and settings from JSON or YAML 1.2. What could be misread is refused, with its line. */
public final class DocumentFiles {
    private static final int MAX_BYTES = 1_000_000;
    private static final int MAX_DEPTH = 16;
    private static final int MAX_ALIASES = 16;
    private static final int MAX_DIGITS = 1000;
    private static final Pattern LONG_NUMBER =
            Pattern.compile("[-+]?(0[xo])?[0-9a-fA-F.]{" + MAX_DIGITS + ",}+([-+]\\d++)?");
    private static final Pattern JSON_START = Pattern.compile("\\s*(\\{|//|/\\*)");
    private static final Pattern FREE_TEXT_KEY = Pattern.compile("(?i)([_-]template|stopping[_-]words)$");

    private DocumentFiles() {}

    /** An empty file is an empty document. */
    public static Map<?, ?> read(Path file) {
        String text = TextFiles.read(file, MAX_BYTES);

        String name = file.toString().toLowerCase(Locale.ROOT);
        boolean json = JSON_START.matcher(text).lookingAt() && !name.endsWith(".yaml") && !name.endsWith(".yml");
        requireNothingPasted(text, json, file.toString());
        return switch (json ? json(text, file.toString()) : yaml(text, file.toString())) {
            case null -> Map.of();
            case Map<?, ?> document -> document;
            default -> throw new BadInputException(file + " must hold keys and values, such as `name: value`.");
        };
    }

    /** @param origin names the text in errors */
    public static @Nullable Object yaml(String text, String origin) {
        var settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setAllowDuplicateKeys(false)
                .build();
        try {
            screen(new Parse(settings).parseString(text), origin);
            return new Load(settings).loadFromString(text);
        } catch (MarkedYamlEngineException e) {
            throw invalid(
                    origin,
                    e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1),
                    yamlMistake(e)
                            + (text.contains("\u00A0")
                                    ? ". The file holds no-break spaces, as text copied from a web page does; replace them with spaces"
                                    : ". Check the indentation, and put text that holds punctuation in double quotes"));
        } catch (YamlEngineException e) {
            throw new BadInputException(
                    origin + " is not valid YAML: it holds a control character, or a value that does not fit its tag.");
        }
    }

    private static void requireNothingPasted(String text, boolean json, String origin) {
        List<String> lines = text.stripTrailing().lines().toList();
        boolean begun = false;
        for (int i = 0; i < lines.size(); i++) {
            // Further in, an indented line may be part of a template.
            String line = begun ? lines.get(i) : lines.get(i).stripLeading();
            begun |= !line.isEmpty();
            if (PastedText.isFence(line)) {
                throw invalid(origin, i + 1, PastedText.FENCE);
            } else if (!json && PastedText.isComment(line) && !line.startsWith("#")) {
                throw invalid(origin, i + 1, "YAML has no such comment. Begin it with # instead");
            }
        }
    }

    /** In place of the parser's own words. */
    private static String yamlMistake(MarkedYamlEngineException failure) {
        String words = String.valueOf(failure.getProblem());
        if (words.startsWith("found duplicate key ")) {
            return "the key " + Fields.quote(words.substring("found duplicate key ".length())) + " appears twice";
        } else if (words.contains("TAB")) {
            return "YAML is indented with spaces, not tabs";
        } else if (words.contains("another document")) {
            return "a second document begins here, and only one can be read";
        } else if (words.contains("end of stream") || words.contains("stream end")) {
            return "it ends before a bracket or a quote is closed";
        }
        return "not valid YAML"
                + failure.getProblemMark()
                        .map(mark -> " at column " + (mark.getColumn() + 1))
                        .orElse("");
    }

    private static void screen(Iterable<Event> events, String origin) {
        int depth = 0;
        int aliases = 0;
        String previous = "";
        for (Event event : events) {
            int line = event.getStartMark().map(mark -> mark.getLine() + 1).orElse(1);
            if (event instanceof CollectionStartEvent start && start.getAnchor().isPresent()) {
                // Aliases of lists and sections can grow without bound or refer to themselves.
                throw invalid(origin, line, "anchors are allowed on single values only. Write the section out");
            } else if (event instanceof CollectionStartEvent && ++depth > MAX_DEPTH) {
                throw invalid(origin, line, "it is nested deeper than the limit of " + MAX_DEPTH + " levels");
            } else if (event instanceof CollectionEndEvent) {
                depth--;
            } else if (event instanceof AliasEvent && ++aliases > MAX_ALIASES) {
                throw invalid(origin, line, "it has more than the limit of " + MAX_ALIASES + " aliases");
            } else if (event instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && scalar.getValue().isEmpty()
                    && FREE_TEXT_KEY.matcher(previous).find()) {
                // "### Response:" without quotes is a comment, which would silently leave the default in force.
                throw invalid(
                        origin,
                        line,
                        previous
                                + " has no value (# starts a comment). Put the text in double quotes, or remove the key");
            } else if (event instanceof ScalarEvent scalar
                    && !scalar.isDQuoted()
                    && !scalar.isLiteral()
                    && scalar.getValue().contains("\\n")) {
                // Pages print Python's '\n', which YAML would silently read as a backslash and an n.
                throw invalid(
                        origin,
                        line,
                        "\\n is a line break only inside double quotes. Write \"\\n\", or \"\\\\n\" for a backslash and an n");
            }
            if (event instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && LONG_NUMBER.matcher(scalar.getValue()).matches()) {
                // Converting it would take time in proportion to the square of its length.
                throw invalid(origin, line, "a number is longer than the limit of " + MAX_DIGITS + " digits");
            }
            previous = event instanceof ScalarEvent scalar ? scalar.getValue() : "";
        }
    }

    private static @Nullable Object json(String text, String origin) {
        try (JsonParser parser = Json.MAPPER
                .reader()
                .withFeatures(
                        JsonReadFeature.ALLOW_TRAILING_COMMA,
                        JsonReadFeature.ALLOW_JAVA_COMMENTS,
                        JsonReadFeature.ALLOW_YAML_COMMENTS)
                .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .createParser(text)) {
            return Json.MAPPER.readValue(parser, Object.class);
        } catch (StreamConstraintsException e) {
            throw new BadInputException(
                    origin + " is nested too deeply, or has a number or a key that is too long. The limit is "
                            + MAX_DIGITS + " levels or digits.");
        } catch (JsonProcessingException e) {
            throw invalid(origin, e.getLocation() == null ? 1 : e.getLocation().getLineNr(), Json.mistake(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static BadInputException invalid(String origin, int line, String cause) {
        return new BadInputException(origin + ", line " + line + ": " + cause + ".");
    }
}
