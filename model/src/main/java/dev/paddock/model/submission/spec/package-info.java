/** What a user asks to have deployed. */
@NullMarked
package dev.paddock.model.submission.spec;

import org.jspecify.annotations.NullMarked;
