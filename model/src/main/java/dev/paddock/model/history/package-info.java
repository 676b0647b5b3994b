/** The typed events that record who did what. */
@NullMarked
package dev.paddock.model.history;

import org.jspecify.annotations.NullMarked;
