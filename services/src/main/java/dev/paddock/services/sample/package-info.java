/** Generated history, in a workspace of its own that says so everywhere. */
@NullMarked
package dev.paddock.services.sample;

import org.jspecify.annotations.NullMarked;
