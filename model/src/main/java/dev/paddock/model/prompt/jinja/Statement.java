package dev.paddock.model.prompt.jinja;

/** A part of a template, which writes its output. */
interface Statement {
    enum Flow {
        ON,
        BREAK,
        CONTINUE
    }

    Flow run(Scope scope, StringBuilder out);
}
