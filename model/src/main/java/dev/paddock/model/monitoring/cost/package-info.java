/** What GPUs cost, and what they gave for it. */
@NullMarked
package dev.paddock.model.monitoring.cost;

import org.jspecify.annotations.NullMarked;
