/** Talking to a deployed model. */
@NullMarked
package dev.paddock.views.chat;

import org.jspecify.annotations.NullMarked;
