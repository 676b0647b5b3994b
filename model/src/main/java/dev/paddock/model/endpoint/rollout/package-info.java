/** Shifting traffic to a new version in steps, and the statistics that judge it. */
@NullMarked
package dev.paddock.model.endpoint.rollout;

import org.jspecify.annotations.NullMarked;
