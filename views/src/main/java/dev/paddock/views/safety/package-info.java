/** The Safety tab. */
@NullMarked
package dev.paddock.views.safety;

import org.jspecify.annotations.NullMarked;
