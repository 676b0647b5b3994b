/** What a user asks to deploy, and how it is read and compared. */
@NullMarked
package dev.paddock.model.spec;

import org.jspecify.annotations.NullMarked;
