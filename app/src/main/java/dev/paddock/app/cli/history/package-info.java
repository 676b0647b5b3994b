/** The commands for who did what, and when. */
@NullMarked
package dev.paddock.app.cli.history;

import org.jspecify.annotations.NullMarked;
