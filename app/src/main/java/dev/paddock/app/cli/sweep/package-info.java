/** The commands for sweeps. */
@NullMarked
package dev.paddock.app.cli.sweep;

import org.jspecify.annotations.NullMarked;
