/** Keeping credentials out of the store, logs and exports. */
@NullMarked
package dev.paddock.services.secrets;

import org.jspecify.annotations.NullMarked;
