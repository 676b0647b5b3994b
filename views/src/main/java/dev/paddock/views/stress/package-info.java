/** Stress rounds: their histogram, percentiles and failures. */
@NullMarked
package dev.paddock.views.stress;

import org.jspecify.annotations.NullMarked;
