/** The names by which runs, logs, events and changes refer to things. */
@NullMarked
package dev.paddock.model.subject;

import org.jspecify.annotations.NullMarked;
