/** The commands for deployments, metrics, alerts and cost. */
@NullMarked
package dev.paddock.app.cli.monitoring;

import org.jspecify.annotations.NullMarked;
