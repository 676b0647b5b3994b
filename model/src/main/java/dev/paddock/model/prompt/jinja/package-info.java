/** The part of Jinja that models' chat templates use, as Transformers sets it up. A template is a stranger's program, so it sees only
 * plain values, and its time and memory are limited. Java's Jinja libraries differ from Python's in escapes, white space and string
 * methods, which would change prompts in silence. */
@NullMarked
package dev.paddock.model.prompt.jinja;

import org.jspecify.annotations.NullMarked;
