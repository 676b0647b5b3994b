/** API tokens, and what their holders may do. */
@NullMarked
package dev.paddock.services.access;

import org.jspecify.annotations.NullMarked;
