package dev.paddock.model.text;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.problem.BadInputException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code repr} of dicts, lists, tuples, strings, numbers, booleans and None. Nothing is ever evaluated. */
public final class PythonLiteral {
    public static final int MAX_DEPTH = 32;

    private static final Pattern WORD = Pattern.compile("[\\w.+-]{1,60}");
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,18}");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final String ESCAPES = "nrtabfv\\'\"";
    private static final String ESCAPED = "\n\r\t\007\b\f\013\\'\"";

    private final String text;
    private int at;

    private PythonLiteral(String text) {
        this.text = text;
    }

    /**
     * @return a Map, List, String, Long, Double or Boolean; null for None, and for a number that is not finite
     * @throws BadInputException with the place, unless the whole text is one literal
     */
    public static @Nullable Object parse(String text) {
        var parser = new PythonLiteral(text);
        Object value = parser.value(0);
        parser.skipSpace();
        if (parser.at < text.length()) {
            throw parser.mistake("more follows the value");
        }
        return value;
    }

    public static String write(@Nullable Object value) {
        return switch (value) {
            case null -> "None";
            case Boolean flag -> flag ? "True" : "False";
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> write(entry.getKey()) + ": " + write(entry.getValue()))
                        .collect(joining(", ", "{", "}"));
            case List<?> list -> list.stream().map(PythonLiteral::write).collect(joining(", ", "[", "]"));
            case Number number -> number.toString();
            default ->
                value.toString().codePoints().mapToObj(PythonLiteral::escape).collect(joining("", "'", "'"));
        };
    }

    private static String escape(int point) {
        if ("\n\r\t\\'".indexOf(point) >= 0) {
            return "\\" + ESCAPES.charAt(ESCAPED.indexOf(point));
        }
        return Character.isISOControl(point)
                ? "\\x" + HexFormat.of().toHexDigits((byte) point)
                : Character.toString(point);
    }

    private @Nullable Object value(int depth) {
        if (depth > MAX_DEPTH) {
            throw mistake("it is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        if (take('{')) {
            var map = new LinkedHashMap<String, @Nullable Object>();
            items('}', () -> {
                String key = String.valueOf(value(depth + 1));
                if (map.containsKey(key) || !take(':')) {
                    throw mistake("a key is repeated, or has no colon");
                }
                map.put(key, value(depth + 1));
            });
            return map;
        }
        boolean square = take('[');
        if (square || take('(')) {
            var list = new ArrayList<@Nullable Object>();
            items(square ? ']' : ')', () -> list.add(value(depth + 1)));
            return list;
        }
        return take('\'') || take('"') ? string(text.charAt(at - 1)) : word();
    }

    private void items(char end, Runnable item) {
        while (!take(end)) {
            item.run();
            if (take(end)) {
                return;
            }
            if (!take(',')) {
                throw mistake("a comma or " + end + " is missing");
            }
        }
    }

    private String string(char quote) {
        var string = new StringBuilder();
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == quote) {
                return string.toString();
            }
            if (next == '\\' && at < text.length()) {
                string.append(escaped(text.charAt(at++)));
            } else {
                string.append(next);
            }
        }
        throw mistake("a string is not closed");
    }

    private String escaped(char code) {
        int digits = switch (code) {
            case 'x' -> 2;
            case 'u' -> 4;
            case 'U' -> 8;
            default -> 0;
        };
        if (digits == 0) {
            return ESCAPES.indexOf(code) < 0 ? "\\" + code : String.valueOf(ESCAPED.charAt(ESCAPES.indexOf(code)));
        }
        try {
            at += digits;
            return Character.toString(HexFormat.fromHexDigits(text, at - digits, at));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw mistake("an escape is not a character");
        }
    }

    private @Nullable Object word() {
        Matcher found = WORD.matcher(text).region(at, text.length());
        String word = found.lookingAt() ? found.group() : "";
        at += word.length();
        if (INTEGER.matcher(word).matches()) {
            return Long.valueOf(word);
        }
        if (DECIMAL.matcher(word).matches()) {
            double number = Double.parseDouble(word);
            return Double.isFinite(number) ? number : null;
        }
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            case "none", "null", "nan", "inf", "-inf" -> null;
            default -> throw mistake("a value is missing");
        };
    }

    private boolean take(char wanted) {
        skipSpace();
        boolean found = at < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void skipSpace() {
        while (at < text.length() && (Character.isWhitespace(text.charAt(at)) || text.charAt(at) == '\u00A0')) {
            at++;
        }
    }

    private BadInputException mistake(String cause) {
        return new BadInputException(cause + (at < text.length() ? " at character " + (at + 1) : " at its end"));
    }
}
