/** Answers callers' requests from the members of endpoints. A request touches only memory and model servers, and never the store. */
@NullMarked
package dev.paddock.services.routing;

import org.jspecify.annotations.NullMarked;
