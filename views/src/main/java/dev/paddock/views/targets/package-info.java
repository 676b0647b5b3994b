/** The Cluster screen, and the settings of targets. */
@NullMarked
package dev.paddock.views.targets;

import org.jspecify.annotations.NullMarked;
