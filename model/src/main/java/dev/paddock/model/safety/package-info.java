/** The family-friendly score, and the replies that it is made from. */
@NullMarked
package dev.paddock.model.safety;

import org.jspecify.annotations.NullMarked;
