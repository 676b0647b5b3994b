/** The Compare screen. */
@NullMarked
package dev.paddock.views.compare;

import org.jspecify.annotations.NullMarked;
