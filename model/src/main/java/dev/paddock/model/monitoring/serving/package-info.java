/** What the Serving screen and its commands show. */
@NullMarked
package dev.paddock.model.monitoring.serving;

import org.jspecify.annotations.NullMarked;
