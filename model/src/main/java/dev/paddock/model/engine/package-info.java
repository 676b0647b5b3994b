/** Runs, their stages, and how an attempt at a stage can end. */
@NullMarked
package dev.paddock.model.engine;

import org.jspecify.annotations.NullMarked;
