/** Strict reading of specs, settings and forms. */
@NullMarked
package dev.paddock.model.fields;

import org.jspecify.annotations.NullMarked;
