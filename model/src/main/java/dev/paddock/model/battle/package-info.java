/** Battles, where they come from, and their counts. */
@NullMarked
package dev.paddock.model.battle;

import org.jspecify.annotations.NullMarked;
