/** Plans, runs and ends sweeps. */
@NullMarked
package dev.paddock.services.sweep;

import org.jspecify.annotations.NullMarked;
