/** Stress rounds, load tests, profiles and comparisons. */
@NullMarked
package dev.paddock.views.load;

import org.jspecify.annotations.NullMarked;
