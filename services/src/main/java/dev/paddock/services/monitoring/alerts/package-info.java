/** The record of alerts, their silences and their settings. */
@NullMarked
package dev.paddock.services.monitoring.alerts;

import org.jspecify.annotations.NullMarked;
