/** The Settings page for the reward model, the judges and their conversations. */
@NullMarked
package dev.paddock.views.evaluators;

import org.jspecify.annotations.NullMarked;
