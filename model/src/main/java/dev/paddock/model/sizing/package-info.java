/** How many GPUs a model needs, and how much of their memory is left for vLLM's key-value cache. */
@NullMarked
package dev.paddock.model.sizing;

import org.jspecify.annotations.NullMarked;
