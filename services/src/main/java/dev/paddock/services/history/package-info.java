/** The record of events, and the webhook that announces some of them. */
@NullMarked
package dev.paddock.services.history;

import org.jspecify.annotations.NullMarked;
