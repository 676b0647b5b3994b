/** From a conversation to a prompt, and from sampled candidates to one reply. */
@NullMarked
package dev.paddock.model.prompt;

import org.jspecify.annotations.NullMarked;
