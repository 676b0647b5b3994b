/** Many versions of one submission, which differ in a few fields and are compared in one table. */
@NullMarked
package dev.paddock.model.sweep;

import org.jspecify.annotations.NullMarked;
