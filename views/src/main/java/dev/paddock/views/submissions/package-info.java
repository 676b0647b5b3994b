/** The table of submissions. */
@NullMarked
package dev.paddock.views.submissions;

import org.jspecify.annotations.NullMarked;
