/** Structured log lines. */
@NullMarked
package dev.paddock.model.log;

import org.jspecify.annotations.NullMarked;
