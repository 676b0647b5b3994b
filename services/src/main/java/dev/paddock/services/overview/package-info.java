/** What needs a person, across all features. */
@NullMarked
package dev.paddock.services.overview;

import org.jspecify.annotations.NullMarked;
