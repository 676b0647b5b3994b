package dev.paddock.model.prompt.jinja;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Values as Python treats them. */
final class Values {
    private Values() {}

    static boolean isTrue(Object value) {
        return switch (value) {
            case Boolean flag -> flag;
            case Absent _ -> false;
            case Number number -> number.doubleValue() != 0;
            case String text -> !text.isEmpty();
            case List<?> items -> !items.isEmpty();
            case Map<?, ?> map -> !map.isEmpty();
            default -> true;
        };
    }

    /** Python's {@code str}. */
    static String print(Object value) {
        return value instanceof String text ? text : value == Absent.UNDEFINED ? "" : Literals.python(value);
    }

    /** What a loop over it meets. */
    static List<Object> items(Object value) {
        return switch (value) {
            case List<?> items -> Collections.unmodifiableList(items);
            case Map<?, ?> map -> List.copyOf(map.keySet());
            case String text ->
                text.codePoints().<Object>mapToObj(Character::toString).toList();
            case Absent absent when absent == Absent.UNDEFINED -> List.of();
            default -> throw wrongType(value, "a list");
        };
    }

    static Object item(Object container, Object key) {
        if (container == Absent.UNDEFINED) {
            throw new TemplateException("it looks for " + print(key) + " in something that is not defined");
        }
        if ((container instanceof List || container instanceof String) && key instanceof Long index) {
            List<Object> items = items(container);
            long at = index < 0 ? index + items.size() : index;
            return at >= 0 && at < items.size() ? items.get((int) at) : Absent.UNDEFINED;
        }
        Map<?, ?> entries = container instanceof Namespace namespace
                ? namespace.attributes
                : container instanceof Map<?, ?> map ? map : Map.of();
        return Objects.requireNonNullElse(entries.get(asKey(key)), Absent.UNDEFINED);
    }

    /** @param bounds the start, the end and the step, each of which may be {@code None} */
    static Object slice(Object value, Call bounds) {
        List<Object> items = items(value);
        long size = items.size();
        long step = bounds.get(2) == Absent.NONE ? 1 : asInteger(bounds.get(2));
        long first = step > 0 ? 0 : -1;
        long last = first + size;
        ToLongBiFunction<Object, Long> bound = (given, fallback) -> given == Absent.NONE
                ? fallback
                : Math.clamp(asInteger(given) + (asInteger(given) < 0 ? size : 0), first, last);
        Stream<Object> kept = range(
                        bound.applyAsLong(bounds.get(0), step > 0 ? first : last),
                        bound.applyAsLong(bounds.get(1), step > 0 ? last : first),
                        step)
                .mapToObj(i -> items.get((int) i));
        return value instanceof String ? kept.map(Values::print).collect(Collectors.joining()) : kept.toList();
    }

    static LongStream range(long start, long end, long step) {
        if (step == 0) {
            throw new TemplateException("it has a step of 0");
        }
        double count = Math.max(0, Math.ceil(((double) end - start) / step));
        Budget.requireSize(count);
        return LongStream.range(0, (long) count).map(i -> start + i * step);
    }

    /** Joins texts, unless the result would be too long. */
    static String join(String separator, List<Object> items) {
        var joined = new StringJoiner(separator);
        items.forEach(item -> Budget.requireSize(joined.add(print(item)).length()));
        return joined.toString();
    }

    static String asText(Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw wrongType(value, "text");
    }

    static long asInteger(Object value) {
        return switch (value) {
            case Long number -> number;
            case Boolean flag -> flag ? 1 : 0;
            default -> throw wrongType(value, "a whole number");
        };
    }

    static Map<?, ?> asMap(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        throw wrongType(value, "a dictionary");
    }

    /** As in Python, a list or a dictionary is no key. */
    static Object asKey(Object value) {
        if (value instanceof List || value instanceof Map) {
            throw wrongType(value, "a key");
        }
        return value;
    }

    static TemplateException wrongType(Object value, String expected) {
        return new TemplateException("it has "
                + switch (value) {
                    case Absent absent -> absent == Absent.NONE ? "None" : "something that is not defined";
                    case String _ -> "text";
                    case Number _ -> "a number";
                    case List<?> _ -> "a list";
                    case Map<?, ?> _ -> "a dictionary";
                    default -> "another value";
                }
                + " where it needs " + expected);
    }
}
