/** Alerts, sent to an incoming webhook in Slack's format. */
@NullMarked
package dev.paddock.services.webhook;

import org.jspecify.annotations.NullMarked;
