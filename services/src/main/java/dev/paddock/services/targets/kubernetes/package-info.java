/** A cluster as a target. */
@NullMarked
package dev.paddock.services.targets.kubernetes;

import org.jspecify.annotations.NullMarked;
