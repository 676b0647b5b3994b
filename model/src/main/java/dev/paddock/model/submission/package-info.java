/** The one record per submission, its id, status and history. */
@NullMarked
package dev.paddock.model.submission;

import org.jspecify.annotations.NullMarked;
