package dev.paddock.model.prompt.jinja;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes a value as Python or its {@code json} module would. */
final class Literals {
    private static final int MAX_DEPTH = 50;

    private final StringBuilder out = new StringBuilder();
    private final boolean json;
    /** Null for one line. */
    private final @Nullable String indent;

    private Literals(boolean json, @Nullable String indent) {
        this.json = json;
        this.indent = indent;
    }

    static String python(Object value) {
        return new Literals(false, null).write(value, 0).toString();
    }

    static String json(Object value, Object indent) {
        return new Literals(
                        true, indent == Absent.NONE ? null : " ".repeat(Math.clamp(Values.asInteger(indent), 0, 100)))
                .write(value, 0)
                .toString();
    }

    private StringBuilder write(Object value, int depth) {
        if (depth > MAX_DEPTH) {
            throw new TemplateException("it has a value that is nested deeper than the limit of " + MAX_DEPTH);
        }
        Budget.requireSize(out.length());
        return switch (value) {
            case String text -> quoted(text);
            case Boolean flag -> out.append(json ? flag.toString() : flag ? "True" : "False");
            case Number number -> out.append(number);
            case Absent absent
            when absent == Absent.NONE || !json ->
                out.append(json ? "null" : absent == Absent.NONE ? "None" : "Undefined");
            case List<?> items -> enclosed("[]", items, depth, item -> write(item, depth + 1));
            case Map<?, ?> map ->
                enclosed("{}", map.entrySet(), depth, entry -> {
                    write(json ? Values.print(entry.getKey()) : entry.getKey(), depth + 1)
                            .append(": ");
                    write(entry.getValue(), depth + 1);
                });
            default -> throw Values.wrongType(value, "one that can be written");
        };
    }

    private <T> StringBuilder enclosed(String brackets, Collection<T> items, int depth, Consumer<T> item) {
        IntFunction<String> line = level -> indent == null ? "" : "\n" + indent.repeat(level);
        out.append(brackets.charAt(0));
        String separator = "";
        for (T next : items) {
            out.append(separator).append(line.apply(depth + 1));
            item.accept(next);
            separator = indent == null ? ", " : ",";
        }
        return out.append(items.isEmpty() ? "" : line.apply(depth)).append(brackets.charAt(1));
    }

    private StringBuilder quoted(String text) {
        char quote = json || (text.contains("'") && !text.contains("\"")) ? '"' : '\'';
        out.append(quote);
        text.chars()
                .forEach(c -> out.append(
                        switch (c) {
                            case '\n' -> "\\n";
                            case '\r' -> "\\r";
                            case '\t' -> "\\t";
                            default ->
                                c == quote || c == '\\'
                                        ? "\\" + (char) c
                                        : c >= ' '
                                                ? String.valueOf((char) c)
                                                : json ? "\\u%04x".formatted(c) : "\\x%02x".formatted(c);
                        }));
        return out.append(quote);
    }
}
