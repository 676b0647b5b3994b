/** Sending a round of timed requests, and recording it. */
@NullMarked
package dev.paddock.services.stress;

import org.jspecify.annotations.NullMarked;
