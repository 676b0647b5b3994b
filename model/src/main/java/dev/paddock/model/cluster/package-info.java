/** A cluster target: its settings, how much a model needs of it, and what is found on it. */
@NullMarked
package dev.paddock.model.cluster;

import org.jspecify.annotations.NullMarked;
