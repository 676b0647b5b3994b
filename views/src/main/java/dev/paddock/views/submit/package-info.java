/** The form for a new submission or a resubmission. */
@NullMarked
package dev.paddock.views.submit;

import org.jspecify.annotations.NullMarked;
