/** Whether deployed models still answer. */
@NullMarked
package dev.paddock.services.monitoring;

import org.jspecify.annotations.NullMarked;
