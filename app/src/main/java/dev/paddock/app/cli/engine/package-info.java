/** The commands that run and list engines. */
@NullMarked
package dev.paddock.app.cli.engine;

import org.jspecify.annotations.NullMarked;
