/** The Serving screen: deployments, their metrics, alerts and cost. */
@NullMarked
package dev.paddock.views.monitoring;

import org.jspecify.annotations.NullMarked;
