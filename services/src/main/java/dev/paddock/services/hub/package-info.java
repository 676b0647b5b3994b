/** The Hugging Face Hub, or whatever HF_ENDPOINT names. */
@NullMarked
package dev.paddock.services.hub;

import org.jspecify.annotations.NullMarked;
