/** The ports through which stages reach a place where models run. Failures are StageExceptions. */
@NullMarked
package dev.paddock.services.targets;

import org.jspecify.annotations.NullMarked;
