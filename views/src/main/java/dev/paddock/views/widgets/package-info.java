/** Controls that several screens share. */
@NullMarked
package dev.paddock.views.widgets;

import org.jspecify.annotations.NullMarked;
