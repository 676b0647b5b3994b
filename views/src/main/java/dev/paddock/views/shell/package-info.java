/** The window's frame, which holds the screens, dialogs and notices together. */
@NullMarked
package dev.paddock.views.shell;

import org.jspecify.annotations.NullMarked;
