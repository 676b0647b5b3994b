/** Importing submission pages. */
@NullMarked
package dev.paddock.views.pages;

import org.jspecify.annotations.NullMarked;
