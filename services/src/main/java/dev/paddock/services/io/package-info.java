/** Files, JSON, secrets and threads, for every feature. */
@NullMarked
package dev.paddock.services.io;

import org.jspecify.annotations.NullMarked;
