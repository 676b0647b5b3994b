/** The models that rate other models' replies: their settings, and what they are asked. */
@NullMarked
package dev.paddock.model.evaluator;

import org.jspecify.annotations.NullMarked;
