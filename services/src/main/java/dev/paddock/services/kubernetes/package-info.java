/** One namespace of a Kubernetes cluster: calls, watches, logs and tunnels, with every failure put into words. */
@NullMarked
package dev.paddock.services.kubernetes;

import org.jspecify.annotations.NullMarked;
