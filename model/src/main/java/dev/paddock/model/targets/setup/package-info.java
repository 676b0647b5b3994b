/** A cluster's resources, matched with the records that own them. */
@NullMarked
package dev.paddock.model.targets.setup;

import org.jspecify.annotations.NullMarked;
