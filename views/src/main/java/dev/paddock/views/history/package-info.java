/** Who did what, and which engines are there. */
@NullMarked
package dev.paddock.views.history;

import org.jspecify.annotations.NullMarked;
