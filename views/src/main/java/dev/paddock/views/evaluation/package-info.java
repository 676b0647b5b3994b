/** Setting up judges and reward models, and reading what they found. */
@NullMarked
package dev.paddock.views.evaluation;

import org.jspecify.annotations.NullMarked;
