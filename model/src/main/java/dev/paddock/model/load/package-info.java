/** Load tests and profiles: their plans, samples and statistics. */
@NullMarked
package dev.paddock.model.load;

import org.jspecify.annotations.NullMarked;
