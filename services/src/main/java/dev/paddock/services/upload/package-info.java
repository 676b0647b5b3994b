/** The local upload job, which runs in a process of its own and reports through files. */
@NullMarked
package dev.paddock.services.upload;

import org.jspecify.annotations.NullMarked;
