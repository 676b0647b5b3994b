/** Alerts, and the rules that decide them. */
@NullMarked
package dev.paddock.model.monitoring.alerts;

import org.jspecify.annotations.NullMarked;
