/** The commands for battles and the leaderboard. */
@NullMarked
package dev.paddock.app.cli.rating;

import org.jspecify.annotations.NullMarked;
