/** The commands that back up, move and clean a workspace. */
@NullMarked
package dev.paddock.app.cli.workspace;

import org.jspecify.annotations.NullMarked;
