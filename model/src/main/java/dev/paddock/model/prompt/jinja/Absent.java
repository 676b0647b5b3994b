package dev.paddock.model.prompt.jinja;

/** Python's {@code None}, and what Jinja gives for a name or a key that is not there. */
enum Absent {
    NONE,
    UNDEFINED
}
