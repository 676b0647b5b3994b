/** The Arena screen. */
@NullMarked
package dev.paddock.views.arena;

import org.jspecify.annotations.NullMarked;
