/** The commands for endpoints and their rollouts. */
@NullMarked
package dev.paddock.app.cli.endpoint;

import org.jspecify.annotations.NullMarked;
