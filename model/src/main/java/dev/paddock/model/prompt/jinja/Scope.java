package dev.paddock.model.prompt.jinja;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of a template, a macro's call or one pass of a loop. */
final class Scope {
    final Budget budget;
    private final @Nullable Scope outer;
    private final Map<String, Object> variables = new HashMap<>();

    Scope(@Nullable Scope outer, Budget budget) {
        this.outer = outer;
        this.budget = budget;
    }

    Scope inner() {
        return new Scope(this, budget);
    }

    Object get(String name) {
        Object value = variables.get(name);
        return value != null ? value : outer == null ? Absent.UNDEFINED : outer.get(name);
    }

    void set(String name, Object value) {
        variables.put(name, value);
    }
}
