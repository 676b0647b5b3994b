/** Who changed a submission, when and why. */
@NullMarked
package dev.paddock.views.history;

import org.jspecify.annotations.NullMarked;
