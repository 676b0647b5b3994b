/** Prepared model files, which submissions share. */
@NullMarked
package dev.paddock.model.weights;

import org.jspecify.annotations.NullMarked;
