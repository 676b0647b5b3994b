package dev.paddock.model.prompt.jinja;

/** Gives a text, a {@code Long}, a {@code Double}, a boolean, a list, a map, a {@link Namespace}, a {@link Call.Target} or {@link Absent}. */
interface Expression {
    Object in(Scope scope);
}
