/** The Cluster screen: GPUs, who holds them, services and orphans. */
@NullMarked
package dev.paddock.views.cluster;

import org.jspecify.annotations.NullMarked;
