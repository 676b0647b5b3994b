/** This computer as a target. */
@NullMarked
package dev.paddock.services.targets.local;

import org.jspecify.annotations.NullMarked;
