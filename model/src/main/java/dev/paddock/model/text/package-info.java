/** How values are written for people, the same in the window and on the command line. */
@NullMarked
package dev.paddock.model.text;

import org.jspecify.annotations.NullMarked;
