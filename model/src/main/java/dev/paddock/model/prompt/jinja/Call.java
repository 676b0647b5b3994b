package dev.paddock.model.prompt.jinja;

import java.util.List;
import java.util.Map;

/** The arguments of a call of a function, a method, a filter or a test. */
record Call(List<Object> positional, Map<String, Object> named) {
    interface Target {
        Object call(Call call);
    }

    /** The argument at that position, or of that name. */
    Object get(int position, String name, Object fallback) {
        return position < positional.size() ? positional.get(position) : named.getOrDefault(name, fallback);
    }

    Object get(int position) {
        return get(position, "", Absent.NONE);
    }

    String text(int position) {
        return Values.asText(get(position));
    }

    /** For a filter that hands its further arguments to another. */
    Call from(int position) {
        return new Call(positional.stream().skip(position).toList(), named);
    }
}
