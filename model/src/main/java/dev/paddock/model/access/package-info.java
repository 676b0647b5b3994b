/** Who may use the HTTP API. */
@NullMarked
package dev.paddock.model.access;

import org.jspecify.annotations.NullMarked;
