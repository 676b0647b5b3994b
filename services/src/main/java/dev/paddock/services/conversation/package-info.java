/** The conversations that models are asked to continue. */
@NullMarked
package dev.paddock.services.conversation;

import org.jspecify.annotations.NullMarked;
