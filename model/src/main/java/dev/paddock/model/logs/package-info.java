/** Log lines, and how they are filtered and searched. */
@NullMarked
package dev.paddock.model.logs;

import org.jspecify.annotations.NullMarked;
