package dev.paddock.model.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Shows line breaks and tabs as {@code \n} and {@code \t}, so that a template fits one line and hides nothing. */
public final class Escapes {
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\nrt])");

    private Escapes() {}

    public static String escape(String text) {
        return text.replace("\\", "\\\\")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t");
    }

    /** Reverses {@link #escape}. A backslash before any other character stays as it is. */
    public static String unescape(String text) {
        return ESCAPE.matcher(text).replaceAll(match -> switch (match.group(1)) {
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            default -> "\\\\";
        });
    }

    /** A spec value on one line; text is quoted where its ends would otherwise be invisible. */
    public static String show(@Nullable Object value) {
        return switch (value) {
            case null -> Units.MISSING;
            case List<?> items ->
                items.stream().map(item -> quoted(String.valueOf(item))).collect(joining(", ", "[", "]"));
            case String text
            when text.isEmpty() || !text.strip().equals(text) || text.contains("\n") || text.contains("{") ->
                quoted(text);
            default -> value.toString();
        };
    }

    private static String quoted(String text) {
        return '"' + escape(text) + '"';
    }
}
