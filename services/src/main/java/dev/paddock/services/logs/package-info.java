/** A log of any length, read a screen at a time. */
@NullMarked
package dev.paddock.services.logs;

import org.jspecify.annotations.NullMarked;
