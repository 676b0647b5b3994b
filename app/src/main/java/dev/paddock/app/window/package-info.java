/** Opening and closing the window. */
@NullMarked
package dev.paddock.app.window;

import org.jspecify.annotations.NullMarked;
