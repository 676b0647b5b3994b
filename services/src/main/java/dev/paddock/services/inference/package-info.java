/** Clients of OpenAI-style model servers. */
@NullMarked
package dev.paddock.services.inference;

import org.jspecify.annotations.NullMarked;
