/** A bucket on S3 or a compatible store. */
@NullMarked
package dev.paddock.services.s3;

import org.jspecify.annotations.NullMarked;
