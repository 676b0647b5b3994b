package dev.paddock.model.prompt.jinja;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The methods of Python's texts and dictionaries that change nothing. */
final class Methods {
    private static final Set<String> OF_TEXT = Set.of(
            "strip",
            "lstrip",
            "rstrip",
            "startswith",
            "endswith",
            "split",
            "rsplit",
            "replace",
            "upper",
            "lower",
            "capitalize",
            "title",
            "find",
            "count",
            "join");
    private static final Pattern WORD = Pattern.compile("\\p{L}+");

    private Methods() {}

    /** What follows a dot: a method if there is one, and otherwise an item. */
    static Object attribute(Object value, Object name) {
        if (value instanceof String text && OF_TEXT.contains(name)) {
            return (Call.Target) call -> ofText(text, name.toString(), call);
        }
        if (!(value instanceof Map<?, ?> map)) {
            return Values.item(value, name);
        }
        return switch (name.toString()) {
            case "get" ->
                (Call.Target) call ->
                        map.containsKey(Values.asKey(call.get(0))) ? Values.item(map, call.get(0)) : call.get(1);
            case "items" -> (Call.Target) _ -> entries(map);
            case "keys" -> (Call.Target) _ -> List.copyOf(map.keySet());
            case "values" -> (Call.Target) _ -> List.copyOf(map.values());
            default -> Values.item(map, name);
        };
    }

    static List<List<Object>> entries(Map<?, ?> map) {
        return map.entrySet().stream()
                .map(entry -> List.<Object>of(entry.getKey(), entry.getValue()))
                .toList();
    }

    static Object ofText(String text, String name, Call call) {
        return switch (name) {
            case "strip", "lstrip", "rstrip" ->
                strip(text, !name.equals("rstrip"), !name.equals("lstrip"), call.get(0));
            case "startswith", "endswith" ->
                (call.get(0) instanceof List<?> several ? several : List.of(call.get(0)))
                        .stream()
                                .map(Values::asText)
                                .anyMatch(name.equals("startswith") ? text::startsWith : text::endsWith);
            case "split" ->
                split(text, call.get(0, "sep", Absent.NONE), Values.asInteger(call.get(1, "maxsplit", -1L)));
            case "rsplit" ->
                split(
                                reversed(text),
                                call.get(0) == Absent.NONE ? Absent.NONE : reversed(call.text(0)),
                                Values.asInteger(call.get(1, "maxsplit", -1L)))
                        .reversed()
                        .stream()
                        .map(part -> reversed(part.toString()))
                        .toList();
            case "replace" ->
                Values.join(
                        Values.print(call.get(1)),
                        split(text, call.text(0), Values.asInteger(call.get(2, "count", -1L))));
            case "upper" -> text.toUpperCase(Locale.ROOT);
            case "lower" -> text.toLowerCase(Locale.ROOT);
            case "capitalize" -> capitalized(text);
            case "title" -> WORD.matcher(text).replaceAll(word -> capitalized(word.group()));
            case "find" ->
                text.contains(call.text(0)) ? (long) text.codePointCount(0, text.indexOf(call.text(0))) : -1L;
            case "count" -> split(text, call.text(0), -1).size() - 1L;
            default -> Values.join(text, Values.items(call.get(0)));
        };
    }

    private static String strip(String text, boolean left, boolean right, Object characters) {
        IntPredicate dropped = characters == Absent.NONE
                ? Methods::isSpace
                : c -> Values.asText(characters).indexOf(c) >= 0;
        int from = 0;
        int to = text.length();
        while (left && from < to && dropped.test(text.charAt(from))) {
            from++;
        }
        while (right && to > from && dropped.test(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static List<Object> split(String text, Object separator, long most) {
        int limit = most < 0 ? -1 : (int) Math.min(most, Budget.MAX_SIZE) + 1;
        if (separator.equals("")) {
            throw new TemplateException("it splits at an empty text");
        }
        return separator == Absent.NONE
                ? Stream.<Object>of(
                                (Object[]) strip(text, true, false, separator).split("(?U)\\s+", limit))
                        .filter(part -> !part.equals(""))
                        .toList()
                : List.of((Object[]) text.split(Pattern.quote(Values.asText(separator)), limit));
    }

    /** Python also counts the spaces that do not break. */
    private static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static String capitalized(String text) {
        int first = text.isEmpty() ? 0 : text.offsetByCodePoints(0, 1);
        return text.substring(0, first).toUpperCase(Locale.ROOT)
                + text.substring(first).toLowerCase(Locale.ROOT);
    }
}
