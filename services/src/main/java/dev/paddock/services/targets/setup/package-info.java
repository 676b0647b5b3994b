/** Adds, checks and surveys targets. */
@NullMarked
package dev.paddock.services.targets.setup;

import org.jspecify.annotations.NullMarked;
