/** The Kubernetes target: Jobs that prepare weights, S3 that keeps them, and KServe or Deployments that serve them. */
@NullMarked
package dev.paddock.services.cluster;

import org.jspecify.annotations.NullMarked;
