/** Stress checks, load tests and profiles, with their exports. */
@NullMarked
package dev.paddock.services.load;

import org.jspecify.annotations.NullMarked;
