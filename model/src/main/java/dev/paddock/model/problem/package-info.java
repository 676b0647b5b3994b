/** What went wrong, in words an operator can act on. */
@NullMarked
package dev.paddock.model.problem;

import org.jspecify.annotations.NullMarked;
