/** The ports through which stages reach a target, and the list of targets. */
@NullMarked
package dev.paddock.services.targets;

import org.jspecify.annotations.NullMarked;
