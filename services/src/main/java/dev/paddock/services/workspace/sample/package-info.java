/** A workspace of generated data, to look around in. */
@NullMarked
package dev.paddock.services.workspace.sample;

import org.jspecify.annotations.NullMarked;
