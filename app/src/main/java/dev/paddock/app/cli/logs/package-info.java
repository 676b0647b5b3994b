/** The command that prints a log. */
@NullMarked
package dev.paddock.app.cli.logs;

import org.jspecify.annotations.NullMarked;
