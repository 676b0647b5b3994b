/** Stable names that callers use, and the versions behind them. */
@NullMarked
package dev.paddock.model.endpoint;

import org.jspecify.annotations.NullMarked;
