/** Child processes that outlive Paddock. */
@NullMarked
package dev.paddock.services.io.process;

import org.jspecify.annotations.NullMarked;
