/** Where deployments' metrics are kept, and the reader of a team's Prometheus. */
@NullMarked
package dev.paddock.services.monitoring.metrics;

import org.jspecify.annotations.NullMarked;
