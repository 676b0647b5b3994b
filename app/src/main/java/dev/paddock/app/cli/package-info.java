/** The command line. Commands parse, call one operation and print; they hold no logic of their own. */
@NullMarked
package dev.paddock.app.cli;

import org.jspecify.annotations.NullMarked;
