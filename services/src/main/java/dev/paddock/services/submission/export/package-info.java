/** A whole submission as JSON, or as an incident bundle. */
@NullMarked
package dev.paddock.services.submission.export;

import org.jspecify.annotations.NullMarked;
