/** The commands for the deployment manager. */
@NullMarked
package dev.paddock.app.cli.policy;

import org.jspecify.annotations.NullMarked;
