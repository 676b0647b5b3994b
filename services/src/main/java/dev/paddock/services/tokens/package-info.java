/** Hugging Face's tokenizer library, kept from calling out. */
@NullMarked
package dev.paddock.services.tokens;

import org.jspecify.annotations.NullMarked;
