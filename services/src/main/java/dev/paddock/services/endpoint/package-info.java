/** Creates and changes endpoints, carries their rollouts out, and keeps their gateway routes. */
@NullMarked
package dev.paddock.services.endpoint;

import org.jspecify.annotations.NullMarked;
