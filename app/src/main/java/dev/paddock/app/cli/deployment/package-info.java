/** The commands for a deployment's manifest and replicas. */
@NullMarked
package dev.paddock.app.cli.deployment;

import org.jspecify.annotations.NullMarked;
