/** Reads a saved submission page. */
@NullMarked
package dev.paddock.model.pages;

import org.jspecify.annotations.NullMarked;
