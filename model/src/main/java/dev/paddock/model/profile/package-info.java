/** How much traffic a model carries within a latency budget, and the sweep that finds out. */
@NullMarked
package dev.paddock.model.profile;

import org.jspecify.annotations.NullMarked;
