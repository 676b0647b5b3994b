/** The form for a new or changed submission. */
@NullMarked
package dev.paddock.views.submission.submit;

import org.jspecify.annotations.NullMarked;
