/** The conversations that models are tried with: the built-in ones, and the user's own. */
@NullMarked
package dev.paddock.services.conversations;

import org.jspecify.annotations.NullMarked;
