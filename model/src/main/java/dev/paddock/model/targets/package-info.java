/** Where models run: a cluster's settings, and what checks find there. */
@NullMarked
package dev.paddock.model.targets;

import org.jspecify.annotations.NullMarked;
