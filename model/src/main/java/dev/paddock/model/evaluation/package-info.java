/** Judges and reward models: their settings, questions and verdicts. */
@NullMarked
package dev.paddock.model.evaluation;

import org.jspecify.annotations.NullMarked;
