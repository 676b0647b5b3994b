/** Judges, and the follow-up stages that use them. */
@NullMarked
package dev.paddock.services.judging;

import org.jspecify.annotations.NullMarked;
