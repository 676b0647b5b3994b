/**
 * The model servers that Paddock can start. Each has one class, which holds all that is particular to it on any target.
 */
@NullMarked
package dev.paddock.services.runtime;

import org.jspecify.annotations.NullMarked;
