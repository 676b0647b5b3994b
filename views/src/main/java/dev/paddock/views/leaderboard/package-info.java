/** The Leaderboard screen. */
@NullMarked
package dev.paddock.views.leaderboard;

import org.jspecify.annotations.NullMarked;
