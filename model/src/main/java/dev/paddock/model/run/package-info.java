/** Runs, their stages, and which action is allowed when. */
@NullMarked
package dev.paddock.model.run;

import org.jspecify.annotations.NullMarked;
