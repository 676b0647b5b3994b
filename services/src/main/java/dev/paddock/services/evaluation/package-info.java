/** Safety scores and judged battles, with the evaluators that give them. */
@NullMarked
package dev.paddock.services.evaluation;

import org.jspecify.annotations.NullMarked;
