/** A deployment's manifest and replicas. */
@NullMarked
package dev.paddock.views.deployment;

import org.jspecify.annotations.NullMarked;
