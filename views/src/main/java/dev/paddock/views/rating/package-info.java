/** The Leaderboard and the Arena. */
@NullMarked
package dev.paddock.views.rating;

import org.jspecify.annotations.NullMarked;
