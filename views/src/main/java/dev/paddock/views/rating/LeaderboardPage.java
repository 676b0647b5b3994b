package dev.paddock.views.rating;

import dev.paddock.views.context.Page;

/** The tabs under the leaderboard, in their order. */
public enum LeaderboardPage implements Page {
    SELECTED_MODEL,
    ELO_AGAINST_COST,
    IMPORTED_FILES
}
