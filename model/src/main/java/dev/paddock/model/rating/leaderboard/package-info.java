/** Ratings joined with their submissions, as a table. */
@NullMarked
package dev.paddock.model.rating.leaderboard;

import org.jspecify.annotations.NullMarked;
