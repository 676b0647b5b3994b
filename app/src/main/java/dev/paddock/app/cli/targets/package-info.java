/** The commands that set up, check and survey targets. */
@NullMarked
package dev.paddock.app.cli.targets;

import org.jspecify.annotations.NullMarked;
