/** Whether one version is slower than another, and how surely. */
@NullMarked
package dev.paddock.model.load.compare;

import org.jspecify.annotations.NullMarked;
