/** Ratings set beside the submissions that they belong to. */
@NullMarked
package dev.paddock.model.leaderboard;

import org.jspecify.annotations.NullMarked;
