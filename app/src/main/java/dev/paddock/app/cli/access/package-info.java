/** The commands for API tokens. */
@NullMarked
package dev.paddock.app.cli.access;

import org.jspecify.annotations.NullMarked;
