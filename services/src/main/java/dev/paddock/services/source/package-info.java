/** Where a model's files come from, and what they say about the model. */
@NullMarked
package dev.paddock.services.source;

import org.jspecify.annotations.NullMarked;
