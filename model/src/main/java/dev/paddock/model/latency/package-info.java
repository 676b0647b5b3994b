/** Timed requests, stress rounds and their statistics. */
@NullMarked
package dev.paddock.model.latency;

import org.jspecify.annotations.NullMarked;
