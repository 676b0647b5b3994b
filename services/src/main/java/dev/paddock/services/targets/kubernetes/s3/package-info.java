/** The bucket that holds a cluster's weights. */
@NullMarked
package dev.paddock.services.targets.kubernetes.s3;

import org.jspecify.annotations.NullMarked;
