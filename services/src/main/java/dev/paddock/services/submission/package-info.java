/** Submissions, the actions on them, and the runs that change their status. */
@NullMarked
package dev.paddock.services.submission;

import org.jspecify.annotations.NullMarked;
