/** What is known of everything that serves: its state, its metrics and their arithmetic. */
@NullMarked
package dev.paddock.model.monitoring;

import org.jspecify.annotations.NullMarked;
