/** The Load test screen. */
@NullMarked
package dev.paddock.views.load;

import org.jspecify.annotations.NullMarked;
