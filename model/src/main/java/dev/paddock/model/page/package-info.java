/** Chaiverse's submission pages: their fields, and what their logs tell. */
@NullMarked
package dev.paddock.model.page;

import org.jspecify.annotations.NullMarked;
