/** Battles from files, and ratings that are kept up with the battles. */
@NullMarked
package dev.paddock.services.rating;

import org.jspecify.annotations.NullMarked;
