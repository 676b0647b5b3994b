/** The live log. */
@NullMarked
package dev.paddock.views.logs;

import org.jspecify.annotations.NullMarked;
