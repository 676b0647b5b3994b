/** Battles from files, the Arena and the API, and the ratings that are kept up with them. */
@NullMarked
package dev.paddock.services.rating;

import org.jspecify.annotations.NullMarked;
