/** Signs in to a Kubernetes API server, and calls it. */
@NullMarked
package dev.paddock.services.targets.kubernetes.client;

import org.jspecify.annotations.NullMarked;
