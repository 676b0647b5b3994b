/** Waiting and repeating. Interruption means "stop" everywhere, and surfaces as a CancellationException. */
@NullMarked
package dev.paddock.services.threads;

import org.jspecify.annotations.NullMarked;
