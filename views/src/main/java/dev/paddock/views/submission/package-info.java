/** The Submissions screen, with its detail pane and actions. */
@NullMarked
package dev.paddock.views.submission;

import org.jspecify.annotations.NullMarked;
