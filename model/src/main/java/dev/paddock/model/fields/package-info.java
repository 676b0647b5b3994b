/** Strict reading of nested key-value documents such as specs and settings. */
@NullMarked
package dev.paddock.model.fields;

import org.jspecify.annotations.NullMarked;
