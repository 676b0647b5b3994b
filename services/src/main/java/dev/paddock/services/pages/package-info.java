/** Imports and exports submission pages. */
@NullMarked
package dev.paddock.services.pages;

import org.jspecify.annotations.NullMarked;
