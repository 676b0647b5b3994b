/** Whether one submission or round differs from another by more than chance. */
@NullMarked
package dev.paddock.model.compare;

import org.jspecify.annotations.NullMarked;
