/** Prepares and deletes the weights that deployments share. */
@NullMarked
package dev.paddock.services.weights;

import org.jspecify.annotations.NullMarked;
