/** What needs a person, and when the rest will be done. */
@NullMarked
package dev.paddock.model.overview;

import org.jspecify.annotations.NullMarked;
