/** The target that the window looks at, and its connection. */
@NullMarked
package dev.paddock.views.targets;

import org.jspecify.annotations.NullMarked;
